// The scoped layer over the raw calls.
// Generated from spec/reference_provider.toml by `make generate`; edit that instead.
#include "kit/base/call.h"
#include <cameo/generated/reference_provider.h>

cameo_hr cameo_reference_provider_add_assembly_reference(cameo_scope *s,
                                                         cameo_reference_provider provider,
                                                         const cameo_assembly_reference *reference)
{
    return cameo__track(s, __func__,
                        cameo_raw_reference_provider_add_assembly_reference(provider, reference));
}
