// Keeps two calls apart from the suspensions in which the runtime changes their data with no lock.
// The runtime does that only for threads that run managed code. Calls ICorProfilerInfo and malloc.
//
// - DestroyHandle during a collection can make a cycle in the handle table, and hang the program.
//   It is deferred, not made to wait: its caller may hold a lock that a GC callback needs.
// - While it lists jitted functions, .NET 10 defers freeing an unloaded assembly's code, and may
//   later free another's in its place. So a listing and an unloading's suspension wait for each
//   other.
//
// A suspension counts from RuntimeSuspendFinished. Before that the runtime may be waiting for the
// caller.
#include "kit/host/suspend_guard.h"

#include "kit/base/gate.h"
#include "kit/base/os.h"
#include "kit/host/event_mask.h"
#include "kit/host/instance.h"
#include "kit/host/unload_guard.h"

#include <cameo/raw.h>
#include <stdlib.h>

enum {
    FIRST_WITH_HANDLES = 13,
    FIRST_WITH_SAFE_REJIT_IDS = 15, // .NET 9
};

typedef struct deferred {
    struct deferred *next;
    cameo_object_handle handle;
} deferred;

static cameo__gate handle_gate, listing_gate;
static _Atomic(deferred *) deferred_handles;
static atomic_bool state_unknown; // since the attach, no suspension has been seen to start or end
static atomic_bool is_unloading;  // the reason of the latest suspension
// The thread that suspended the program, whose callbacks must not wait.
static _Atomic uintptr_t suspender;
static atomic_bool is_main_profiler; // so that no other can have asked for a ReJIT

void cameo__suspend_guard_start(bool attached, bool is_main)
{
    is_main_profiler = is_main;
    cameo__gate_open(&handle_gate);
    cameo__gate_open(&listing_gate);
    state_unknown = cameo__runtime.version >= FIRST_WITH_HANDLES &&
                    cameo_succeeded(cameo__add_own_flags(CAMEO_MONITOR_SUSPENDS)) && attached;
    is_unloading = false;
    suspender = 0;
    if (state_unknown)
        cameo__gate_close(&handle_gate);
}

static void defer(deferred *entry)
{
    entry->next = deferred_handles;
    while (!atomic_compare_exchange_weak(&deferred_handles, &entry->next, entry)) {
    }
}

// For a caller that keeps collections out.
static void destroy_deferred(void)
{
    for (deferred *entry = atomic_exchange(&deferred_handles, NULL), *next; entry; entry = next) {
        next = entry->next;
        cameo_hr_ignore(cameo__direct_destroy_handle(entry->handle));
        free(entry);
    }
}

cameo_hr cameo_raw_destroy_handle(cameo_object_handle handle)
{
    CAMEO_CHECK(cameo__need_version(FIRST_WITH_HANDLES));
    if (!handle.value)
        return CAMEO_E_INVALIDARG;
    if (cameo__gate_try_enter(&handle_gate)) {
        const cameo_hr hr = cameo__direct_destroy_handle(handle);
        cameo__gate_leave(&handle_gate);
        return hr;
    }
    deferred *entry = malloc(sizeof *entry);
    if (!entry)
        return CAMEO_E_OUTOFMEMORY;
    entry->handle = handle;
    defer(entry);
    return CAMEO_OK;
}

// Listing the threads takes the lock that every suspension holds, so a suspension that began unseen
// is over when it returns. One that begins later is seen, and waits at listing_gate.
static void wait_out_unseen_suspension(void)
{
    cameo_enumerator threads = {0};
    if (cameo_failed(cameo_raw_enum_threads(&threads)))
        return;
    cameo_raw_release(threads.object);
    if (!cameo__gate_enter(&listing_gate))
        return;
    if (state_unknown)
        destroy_deferred();
    cameo__gate_leave(&listing_gate);
}

// After the request the runtime refuses every call, and a strong handle would keep its object.
cameo_hr cameo_raw_request_profiler_detach(uint32_t expected_ms)
{
    if (suspender == cameo__thread_id())
        destroy_deferred();
    else if (deferred_handles && state_unknown)
        wait_out_unseen_suspension();
    if (deferred_handles && !state_unknown && cameo__gate_enter(&handle_gate)) {
        destroy_deferred();
        cameo__gate_leave(&handle_gate);
    }
    return cameo__direct_request_profiler_detach(expected_ms);
}

static cameo_hr list_functions(cameo_hr (*list)(cameo_enumerator *), cameo_enumerator *functions)
{
    if (suspender == cameo__thread_id())
        return list(functions);
    if (!cameo__gate_enter(&listing_gate))
        return CAMEO_E_SUSPENSION_IN_PROGRESS;
    const cameo_hr hr = list(functions);
    cameo__gate_leave(&listing_gate);
    return hr;
}

cameo_hr cameo_raw_enum_jitted_functions(cameo_enumerator *functions)
{
    return list_functions(cameo__direct_enum_jitted_functions, functions);
}

// Before .NET 9, finding a ReJIT id reads the function's module, which an unload frees some time
// before the code leaves the list. The plain call gives zero for each id, and reads no module.
cameo_hr cameo_raw_enum_jitted_functions2(cameo_enumerator *functions)
{
    if (cameo__runtime.version >= FIRST_WITH_SAFE_REJIT_IDS)
        return list_functions(cameo__direct_enum_jitted_functions2, functions);
    if (is_main_profiler && !cameo__user_wants(CAMEO_ENABLE_REJIT))
        return cameo_raw_enum_jitted_functions(functions);
    if (!cameo__hold_unloads())
        return CAMEO_E_RUNTIME_TOO_OLD;
    const cameo_hr hr = cameo__has_unloaded()
                            ? CAMEO_E_RUNTIME_TOO_OLD
                            : list_functions(cameo__direct_enum_jitted_functions2, functions);
    cameo__allow_unloads();
    return hr;
}

cameo_hr CAMEO_CALL cameo__runtime_suspend_started(cameo__instance *self,
                                                   cameo_suspend_reason reason)
{
    is_unloading = reason == CAMEO_SUSPEND_FOR_APPDOMAIN_SHUTDOWN;
    return cameo__deliver_runtime_suspend_started(self, reason);
}

cameo_hr CAMEO_CALL cameo__runtime_suspend_finished(cameo__instance *self)
{
    const cameo_hr hr = cameo__deliver_runtime_suspend_finished(self);
    // The first suspension after an attach may have begun unseen, for any reason.
    if (atomic_exchange(&state_unknown, false) || is_unloading)
        cameo__gate_close(&listing_gate);
    if (!is_unloading)
        cameo__gate_open(&listing_gate);
    suspender = cameo__thread_id();
    cameo__gate_close(&handle_gate);
    destroy_deferred(); // the collection has not begun
    return hr;
}

cameo_hr CAMEO_CALL cameo__runtime_resume_started(cameo__instance *self)
{
    state_unknown = false;
    suspender = 0;
    cameo__gate_open(&listing_gate);
    cameo__gate_open(&handle_gate);
    return cameo__deliver_runtime_resume_started(self);
}

// The next suspension may have begun by now.
cameo_hr CAMEO_CALL cameo__runtime_resume_finished(cameo__instance *self)
{
    if (deferred_handles && cameo__gate_try_enter(&handle_gate)) {
        destroy_deferred();
        cameo__gate_leave(&handle_gate);
    }
    return cameo__deliver_runtime_resume_finished(self);
}
