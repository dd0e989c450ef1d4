// Wraps every method of the C# compiler's own assemblies, refusing their precompiled code and
// their inlining, and checks that on each thread the exits mirror the entries.
#include <cameo.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static atomic_ulong wrapped, skipped, failed, calls, mismatched;
static _Thread_local uint64_t depth;

static uint64_t on_enter(void *context)
{
    (void)context;
    return ++depth;
}

static void on_leave(void *context, uint64_t depth_at_entry)
{
    (void)context;
    atomic_fetch_add_explicit(&calls, 1, memory_order_relaxed);
    if (depth-- != depth_at_entry)
        mismatched++;
}

static bool is_the_compilers(cameo_scope *s, cameo_function_id function)
{
    cameo_module_id module = cameo_get_function_info(s, function).value.module;
    const char *path = module.value ? cameo_get_module_info(s, module).value.name : "";
    return strstr(path, "/Microsoft.CodeAnalysis.") || strstr(path, "/csc.dll");
}

static cameo_hr wrap(cameo_scope *s, cameo_il *il, void *context)
{
    (void)s;
    cameo_il_wrap_calls(il, on_enter, on_leave, context);
    return CAMEO_OK;
}

// Whether the body that the JIT is about to read starts with the entry call.
static bool is_wrapped(cameo_scope *s, cameo_function_id function)
{
    cameo_function_info info = cameo_get_function_info(s, function).value;
    cameo_il *il = cameo_il_read(s, info.module, info.token).value;
    return il && cameo_il_first(il)->opcode == CAMEO_IL_LDC_I8 &&
           cameo_il_first(il)->original_offset == CAMEO_IL_NO_OFFSET;
}

static cameo_hr on_compiling(cameo_scope *s, cameo_function_id function, bool safe_to_block)
{
    (void)safe_to_block;
    if (!is_the_compilers(s, function))
        return CAMEO_OK;
    cameo_hr hr = cameo_il_rewrite(s, function, wrap, NULL);
    wrapped += cameo_hr_equal(hr, CAMEO_OK);
    failed += cameo_failed(hr);
    skipped += cameo_hr_equal(hr, CAMEO_S_FALSE) && !is_wrapped(s, function);
    return hr;
}

static cameo_hr on_inlining(cameo_scope *s, cameo_function_id caller, cameo_function_id callee,
                            bool *should_inline)
{
    (void)caller;
    *should_inline = !is_the_compilers(s, callee);
    return CAMEO_OK;
}

static cameo_hr on_precompiled(cameo_scope *s, cameo_function_id function, bool *use_precompiled)
{
    *use_precompiled = !is_the_compilers(s, function);
    return CAMEO_OK;
}

static cameo_hr on_shutdown(cameo_scope *s)
{
    (void)s;
    printf("wrapped=%lu skipped=%lu failed=%lu calls=%lu mismatched=%lu open=%lu\n", wrapped,
           skipped, failed, calls, mismatched, (unsigned long)depth);
    return fflush(stdout) == 0 ? CAMEO_OK : CAMEO_E_FAIL;
}

CAMEO_PROFILER("a1f0c3de-1100-4c6e-8b11-7d52e9a40002", .jit_compilation_started = on_compiling,
               .jit_inlining = on_inlining, .jit_cached_function_search_started = on_precompiled,
               .shutdown = on_shutdown);
