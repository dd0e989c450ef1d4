// Calls through the runtime's vtable.
// Generated from spec/function_control.toml by `make generate`; edit that instead.
#include "kit/base/runtime.h"
#include <cameo/raw.h>

cameo_hr cameo_raw_control_set_codegen_flags(cameo_function_control control, uint32_t flags)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t);
    if (!control.object)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(control.object, 3, vtable_entry)(control.object, flags);
}

cameo_hr cameo_raw_control_set_il_function_body(cameo_function_control control, uint32_t body_size,
                                                const uint8_t *body)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t, const uint8_t *);
    if (!control.object)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(control.object, 4, vtable_entry)(control.object, body_size, body);
}

cameo_hr cameo_raw_control_set_il_instrumented_code_map(cameo_function_control control,
                                                        uint32_t count, const cameo_il_map *entries)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t, const cameo_il_map *);
    if (!control.object)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(control.object, 5, vtable_entry)(control.object, count, entries);
}
