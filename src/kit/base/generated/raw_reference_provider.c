// Calls through the runtime's vtable.
// Generated from spec/reference_provider.toml by `make generate`; edit that instead.
#include "kit/base/runtime.h"
#include <cameo/raw.h>

cameo_hr
cameo_raw_reference_provider_add_assembly_reference(cameo_reference_provider provider,
                                                    const cameo_assembly_reference *reference)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_assembly_reference *);
    if (!provider.object)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(provider.object, 3, vtable_entry)(provider.object, reference);
}
