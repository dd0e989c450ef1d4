/// The raw layer, which cameo/raw.h explains. How a method is rejitted; usable during
/// get_rejit_parameters.
/// Generated from spec/function_control.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_RAW_FUNCTION_CONTROL_H
#define CAMEO_GENERATED_RAW_FUNCTION_CONTROL_H

#include <cameo/handles.h>

/// ICorProfilerFunctionControl::SetCodegenFlags: see cameo_control_set_codegen_flags.
CAMEO_MUST_USE cameo_hr cameo_raw_control_set_codegen_flags(cameo_function_control control,
                                                            uint32_t flags);

/// ICorProfilerFunctionControl::SetILFunctionBody: see cameo_control_set_il_function_body.
CAMEO_MUST_USE cameo_hr cameo_raw_control_set_il_function_body(cameo_function_control control,
                                                               uint32_t body_size,
                                                               const uint8_t *body);

/// ICorProfilerFunctionControl::SetILInstrumentedCodeMap: see
/// cameo_control_set_il_instrumented_code_map.
CAMEO_MUST_USE cameo_hr cameo_raw_control_set_il_instrumented_code_map(
    cameo_function_control control, uint32_t count, const cameo_il_map *entries);

#endif
