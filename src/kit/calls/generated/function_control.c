// The scoped layer over the raw calls.
// Generated from spec/function_control.toml by `make generate`; edit that instead.
#include "kit/base/call.h"
#include <cameo/generated/function_control.h>

cameo_hr cameo_control_set_codegen_flags(cameo_scope *s, cameo_function_control control,
                                         uint32_t flags)
{
    return cameo__track(s, __func__, cameo_raw_control_set_codegen_flags(control, flags));
}

cameo_hr cameo_control_set_il_function_body(cameo_scope *s, cameo_function_control control,
                                            cameo_bytes body)
{
    return cameo__track(
        s, __func__,
        cameo_raw_control_set_il_function_body(control, cameo__size32(body), body.data));
}

cameo_hr cameo_control_set_il_instrumented_code_map(cameo_scope *s, cameo_function_control control,
                                                    uint32_t count, const cameo_il_map *entries)
{
    return cameo__track(s, __func__,
                        cameo_raw_control_set_il_instrumented_code_map(control, count, entries));
}
