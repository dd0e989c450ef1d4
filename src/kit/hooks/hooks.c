// Installs hooks, and carries each call from the stubs or the runtime to the user's function.
#include "kit/base/call.h"
#include "kit/base/last_error.h"
#include "kit/base/log.h"
#include "kit/base/runtime.h"
#include "kit/hooks/stubs.h"

#include <cameo/hooks.h>
#include <cameo/info.h>
#include <stdlib.h>

// The runtime refuses fast hooks with any of these in the mask, and the slower ones with none.
enum {
    INFO_FLAGS = CAMEO_ENABLE_FUNCTION_ARGS | CAMEO_ENABLE_FUNCTION_RETVAL | CAMEO_ENABLE_FRAME_INFO
};

// Written once, before any managed code runs.
static cameo_hooks installed;
static bool is_installed;

static _Thread_local bool in_hook;

static cameo__failures choose_failures, enter_failures, leave_failures, tailcall_failures;

// A hook can run between a P/Invoke and the managed code that reads its errno.
static void call(cameo_hook hook, const cameo__hooked *hooked)
{
    int error = CAMEO__LAST_ERROR();
    hook(hooked->function, hooked->data);
    CAMEO__SET_LAST_ERROR(error);
}

void cameo__enter_hook(const cameo__hooked *hooked)
{
    call(installed.enter, hooked);
}

void cameo__leave_hook(const cameo__hooked *hooked)
{
    call(installed.leave, hooked);
}

void cameo__tailcall_hook(const cameo__hooked *hooked)
{
    call(installed.tailcall, hooked);
}

static void call_with_info(const char *name, cameo_hook plain, cameo_hook_with_info hook,
                           cameo__failures *failures, uintptr_t id, cameo_elt_info info)
{
    const cameo__hooked *hooked = (const cameo__hooked *)id;
    if (plain)
        call(plain, hooked);
    if (!hook)
        return;
    int error = CAMEO__LAST_ERROR();
    cameo_scope s;
    cameo_scope_open(&s);
    in_hook = true;
    cameo__end_callback(cameo__runtime.profiler, name, failures, &s,
                        hook(&s, hooked->function, hooked->data, info));
    in_hook = false;
    CAMEO__SET_LAST_ERROR(error);
}

static void CAMEO_CALL enter_with_info(uintptr_t id, cameo_elt_info info)
{
    call_with_info(__func__, installed.enter, installed.enter_with_info, &enter_failures, id, info);
}

static void CAMEO_CALL leave_with_info(uintptr_t id, cameo_elt_info info)
{
    call_with_info(__func__, installed.leave, installed.leave_with_info, &leave_failures, id, info);
}

static void CAMEO_CALL tailcall_with_info(uintptr_t id, cameo_elt_info info)
{
    call_with_info(__func__, installed.tailcall, installed.tailcall_with_info, &tailcall_failures,
                   id, info);
}

static uintptr_t CAMEO_CALL choose(cameo_function_id function, void *unused, cameo_bool32 *hook)
{
    (void)unused;
    bool wanted = true;
    void *data = NULL;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = installed.choose ? installed.choose(&s, function, &wanted, &data) : CAMEO_OK;
    cameo__hooked *hooked = NULL;
    if (cameo_succeeded(hr) && wanted) {
        // Never freed: the jitted code holds this address, and nothing says when that has gone.
        hooked = malloc(sizeof *hooked);
        if (hooked)
            *hooked = (cameo__hooked){function, data};
        else
            hr = CAMEO_E_OUTOFMEMORY;
    }
    cameo__end_callback(cameo__runtime.profiler, __func__, &choose_failures, &s, hr);
    *hook = hooked != NULL;
    return hooked ? (uintptr_t)hooked : function.value;
}

static cameo_hr install_fast(cameo_scope *s, const cameo_hooks *h)
{
    CAMEO_CHECK(cameo_event_mask_add(s, CAMEO_MONITOR_ENTERLEAVE, 0));
    return cameo_raw_set_enter_leave_function_hooks3(h->enter ? cameo__enter_stub : NULL,
                                                     h->leave ? cameo__leave_stub : NULL,
                                                     h->tailcall ? cameo__tailcall_stub : NULL);
}

static bool is_in_hook(void)
{
    return in_hook;
}

static cameo_hr install_with_info(cameo_scope *s, const cameo_hooks *h)
{
    // From .NET 10 a walk in a hook starts where the thread last left managed code, if it ever
    // did. The frames since then are missing, and the runtime may still call the walk a success.
    CAMEO_LET(cameo_runtime_info, runtime, cameo_get_runtime_information(s));
    if (runtime.major >= 10)
        cameo__runtime.hook_hides_stack = is_in_hook;
    CAMEO_CHECK(cameo_event_mask_add(s, CAMEO_MONITOR_ENTERLEAVE | (uint32_t)INFO_FLAGS, 0));
    return cameo_raw_set_enter_leave_function_hooks3_with_info(
        h->enter || h->enter_with_info ? enter_with_info : NULL,
        h->leave || h->leave_with_info ? leave_with_info : NULL,
        h->tailcall || h->tailcall_with_info ? tailcall_with_info : NULL);
}

static cameo_hr install(cameo_scope *s, const cameo_hooks *h)
{
    bool with_info = h->enter_with_info || h->leave_with_info || h->tailcall_with_info;
    if (!with_info && !h->enter && !h->leave && !h->tailcall)
        return CAMEO_E_INVALIDARG;
    if (is_installed)
        return CAMEO_E_INVALIDOPERATION;
    CAMEO_LET(cameo_u32, mask, cameo_get_event_mask(s));
    // The mapper goes first: without it the hooks would be handed a function's id as a pointer.
    CAMEO_CHECK(cameo_raw_set_function_id_mapper2(choose, NULL));
    CAMEO_CHECK(with_info || (mask & INFO_FLAGS) ? install_with_info(s, h) : install_fast(s, h));
    installed = *h;
    is_installed = true;
    return CAMEO_OK;
}

cameo_hr cameo_hooks_install(cameo_scope *s, const cameo_hooks *hooks)
{
    return cameo__track(s, __func__, install(s, hooks));
}
