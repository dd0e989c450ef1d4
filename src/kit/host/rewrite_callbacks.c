// Passes callbacks and ReJIT requests through the IL rewriter's callbacks, if it is linked.
#include "kit/host/rewrite_callbacks.h"

#include "kit/host/unload_guard.h"

#include <cameo/raw.h>

enum {
    FIRST_WITH_INLINERS = 10,
    FIRST_TO_REJIT_UNLOADED_WITH_INLINERS = 13,
};

#define REWRITER (cameo__runtime.rewrite_callbacks)

cameo_hr CAMEO_CALL cameo__module_load_finished(cameo__instance *self, cameo_module_id module,
                                                cameo_hr status)
{
    if (REWRITER && cameo_succeeded(status))
        REWRITER->module_loaded(module);
    return cameo__deliver_module_load_finished(self, module, status);
}

cameo_hr CAMEO_CALL cameo__module_unload_started(cameo__instance *self, cameo_module_id module)
{
    const cameo_hr hr = cameo__deliver_module_unload_started(self, module);
    if (REWRITER)
        REWRITER->module_unloading(module);
    cameo__await_module_readers();
    return hr;
}

cameo_hr CAMEO_CALL cameo__jit_compilation_started(cameo__instance *self,
                                                   cameo_function_id function,
                                                   cameo_bool32 safe_to_block)
{
    return (REWRITER ? REWRITER->compile : cameo__deliver_jit_compilation_started)(self, function,
                                                                                   safe_to_block);
}

// The runtime honours the flag only after a success.
cameo_hr CAMEO_CALL cameo__jit_inlining(cameo__instance *self, cameo_function_id caller,
                                        cameo_function_id callee, cameo_bool32 *should_inline)
{
    const cameo_hr hr = cameo__deliver_jit_inlining(self, caller, callee, should_inline);
    if (!REWRITER || (cameo_succeeded(hr) && !*should_inline) ||
        REWRITER->allows_inlining(self, callee))
        return hr;
    *should_inline = false;
    return CAMEO_OK;
}

cameo_hr CAMEO_CALL cameo__jit_cached_function_search_started(cameo__instance *self,
                                                              cameo_function_id function,
                                                              cameo_bool32 *use_precompiled)
{
    const cameo_hr hr =
        cameo__deliver_jit_cached_function_search_started(self, function, use_precompiled);
    if (REWRITER && *use_precompiled && !REWRITER->allows_precompiled(function))
        *use_precompiled = false;
    return hr;
}

cameo_hr CAMEO_CALL cameo__jit_cached_function_search_finished(cameo__instance *self,
                                                               cameo_function_id function,
                                                               cameo_jit_cache result)
{
    if (REWRITER && result == CAMEO_CACHED_FUNCTION_FOUND)
        REWRITER->precompiled_found(function);
    return cameo__deliver_jit_cached_function_search_finished(self, function, result);
}

cameo_hr CAMEO_CALL cameo__get_rejit_parameters(cameo__instance *self, cameo_module_id module,
                                                cameo_method_def method,
                                                cameo_function_control control)
{
    return (REWRITER ? REWRITER->rejit : cameo__deliver_get_rejit_parameters)(self, module, method,
                                                                              control);
}

bool cameo__is_precompiled(cameo_module_id module)
{
    uint32_t flags = 0;
    return cameo_succeeded(cameo_raw_get_module_info2(module, NULL, 0, NULL, NULL, NULL, &flags)) &&
           (flags & CAMEO_MODULE_NGEN);
}

static bool is_unloaded(cameo_module_id module, cameo_method_def method)
{
    cameo_function_id function = {0};
    const cameo_hr hr = cameo_raw_get_function_from_token(module, CAMEO_TOKEN(method), &function);
    return cameo_hr_equal(hr, CAMEO_E_INVALIDARG) || cameo_hr_equal(hr, CAMEO_E_DATAINCOMPLETE);
}

// .NET 6 crashes when it searches for the inliners of a method whose class is not loaded. The JIT
// cannot have inlined such a method, so the plain request will do unless there is precompiled code.
cameo_hr cameo__request_with_inliners(uint32_t flags, cameo__method_batch batch)
{
    CAMEO_CHECK(cameo__need_version(FIRST_WITH_INLINERS));
    bool any_unloaded = false;
    if (cameo__runtime.version < FIRST_TO_REJIT_UNLOADED_WITH_INLINERS && batch.modules &&
        batch.methods) {
        for (uint32_t i = 0; i < batch.count; i++) {
            if (!is_unloaded(batch.modules[i], batch.methods[i]))
                continue;
            if (cameo__is_precompiled(batch.modules[i]))
                return CAMEO_E_DATAINCOMPLETE;
            any_unloaded = true;
        }
    }
    if (!any_unloaded)
        return cameo__direct_request_rejit_with_inliners(flags, batch.count, batch.modules,
                                                         batch.methods);
    for (uint32_t i = 0; i < batch.count; i++) {
        const cameo_module_id *module = &batch.modules[i];
        const cameo_method_def *method = &batch.methods[i];
        CAMEO_CHECK(is_unloaded(*module, *method)
                        ? cameo__direct_request_rejit(1, module, method)
                        : cameo__direct_request_rejit_with_inliners(flags, 1, module, method));
    }
    return CAMEO_OK;
}

cameo_hr cameo_raw_request_rejit(uint32_t count, const cameo_module_id *modules,
                                 const cameo_method_def *methods)
{
    return REWRITER && modules && methods
               ? REWRITER->request_rejit(0, (cameo__method_batch){count, modules, methods})
               : cameo__direct_request_rejit(count, modules, methods);
}

cameo_hr cameo_raw_request_rejit_with_inliners(uint32_t flags, uint32_t count,
                                               const cameo_module_id *modules,
                                               const cameo_method_def *methods)
{
    const bool is_valid = modules && methods && (flags & CAMEO_REJIT_BLOCK_INLINING);
    return (REWRITER && is_valid ? REWRITER->request_rejit : cameo__request_with_inliners)(
        flags, (cameo__method_batch){count, modules, methods});
}

cameo_hr cameo_raw_request_revert(uint32_t count, const cameo_module_id *modules,
                                  const cameo_method_def *methods, cameo_hr *statuses)
{
    return REWRITER && modules && methods
               ? REWRITER->request_revert((cameo__method_batch){count, modules, methods}, statuses)
               : cameo__direct_request_revert(count, modules, methods, statuses);
}
