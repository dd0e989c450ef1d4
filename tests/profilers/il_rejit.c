// Rejits and reverts the methods of IlRejit's Subjects when the program calls `request`.
#include "own_thread.h"

#include <cameo.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum {
    SUBJECT_COUNT = 4
};

static cameo_module_id modules[SUBJECT_COUNT];
static cameo_method_def methods[SUBJECT_COUNT];
static atomic_int requested;

// Adds an amount to the result, or if it is negative, unbalances the stack.
static cameo_hr add(cameo_scope *s, cameo_il *il, void *context)
{
    (void)s;
    int amount = *(int *)context;
    cameo_il_wrapper wrapper = cameo_il_wrap(il, 0);
    for (int n = 0; n < 100; n++)
        cameo_il_emit(il, CAMEO_IL_NOP);
    cameo_il_after(il, wrapper.returned);
    cameo_il_emit_int(il, CAMEO_IL_LDLOC, wrapper.result);
    if (amount >= 0)
        cameo_il_emit_int(il, CAMEO_IL_LDC_I4, amount);
    cameo_il_emit(il, CAMEO_IL_ADD);
    // An assembly that the module, long since loaded, has no reference to.
    cameo_il_emit_text(il, CAMEO_IL_CALL, "int32 [netstandard]System.Math::Abs(int32)");
    cameo_il_emit_int(il, CAMEO_IL_STLOC, wrapper.result);
    return CAMEO_OK;
}

static cameo_hr on_rejit(cameo_scope *s, cameo_module_id module, cameo_method_def method,
                         cameo_function_control control)
{
    int amount = requested;
    for (int n = 0; n < SUBJECT_COUNT; n++) {
        if (module.value == modules[n].value && method.value == methods[n].value &&
            cameo_failed(cameo_il_rewrite_rejit(s, module, method, control, add, &amount)))
            fprintf(stderr, "%s\n", cameo_il_last_error());
    }
    return CAMEO_OK;
}

static cameo_hr send_request(cameo_scope *s)
{
    const uint32_t flags = CAMEO_REJIT_BLOCK_INLINING | CAMEO_REJIT_INLINING_CALLBACKS;
    if (requested)
        return cameo_request_rejit_with_inliners(s, flags, SUBJECT_COUNT, modules, methods);
    cameo_hr_list statuses = CAMEO_TRY(cameo_request_revert(s, SUBJECT_COUNT, modules, methods));
    CAMEO_FOR_EACH (cameo_hr, status, statuses)
        CAMEO_CHECK(status);
    return CAMEO_OK;
}

// Zero reverts.
CAMEO_EXPORT int32_t request(int32_t amount);
int32_t request(int32_t amount)
{
    requested = amount;
    return own_thread_run(send_request).code;
}

static cameo_hr on_module(cameo_scope *s, cameo_module_id module, cameo_hr status)
{
    CAMEO_CHECK(status);
    if (!strstr(CAMEO_TRY(cameo_get_module_info(s, module)).name, "IlRejit.dll"))
        return CAMEO_OK;
    cameo_metadata md = CAMEO_TRY(cameo_get_module_metadata(s, module));
    cameo_type_def type =
        CAMEO_TRY(cameo_md_find_type_def_by_name(s, md, "Subjects", (cameo_token){0}));
    cameo_method_def_list found = CAMEO_TRY(cameo_md_enum_methods(s, md, type));
    for (size_t n = 0; n < SUBJECT_COUNT && n < found.count; n++) {
        modules[n] = module;
        methods[n] = found.items[n];
    }
    return CAMEO_OK;
}

static cameo_hr on_compiling(cameo_scope *s, cameo_function_id function, bool safe_to_block)
{
    (void)safe_to_block;
    int amount = 4;
    bool twice = strcmp(CAMEO_TRY(cameo_function_name(s, function)), "Subjects.Twice(bool)") == 0;
    return twice ? cameo_il_rewrite(s, function, add, &amount) : CAMEO_OK;
}

CAMEO_PROFILER("a1f0c3de-1100-4c6e-8b11-7d52e9a40005", .module_load_finished = on_module,
               .jit_compilation_started = on_compiling, .get_rejit_parameters = on_rejit);
