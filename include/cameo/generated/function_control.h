/// How a method is rejitted; usable during get_rejit_parameters.
/// Generated from spec/function_control.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_FUNCTION_CONTROL_H
#define CAMEO_GENERATED_FUNCTION_CONTROL_H

#include <cameo/handles.h>
#include <cameo/scope.h>

/// ICorProfilerFunctionControl::SetCodegenFlags. How to compile the new version, as
/// CAMEO_CODEGEN_DISABLE_INLINING and the like.
CAMEO_MUST_USE cameo_hr cameo_control_set_codegen_flags(cameo_scope *s,
                                                        cameo_function_control control,
                                                        uint32_t flags);

/// ICorProfilerFunctionControl::SetILFunctionBody. The new version's IL, from its header on. The
/// runtime copies it.
CAMEO_MUST_USE cameo_hr cameo_control_set_il_function_body(cameo_scope *s,
                                                           cameo_function_control control,
                                                           cameo_bytes body);

/// ICorProfilerFunctionControl::SetILInstrumentedCodeMap. Tells debuggers and stack traces where
/// the instructions went. The runtime copies the entries.
CAMEO_MUST_USE cameo_hr cameo_control_set_il_instrumented_code_map(cameo_scope *s,
                                                                   cameo_function_control control,
                                                                   uint32_t count,
                                                                   const cameo_il_map *entries);

#endif
