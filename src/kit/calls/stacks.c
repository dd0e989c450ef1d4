// Walks managed stacks. Calls ICorProfilerInfo.
#include "kit/base/call.h"
#include "kit/base/generated/wrapped.h"
#include "kit/base/runtime.h"
#include "kit/calls/suspension.h"

#include <cameo.h>

typedef struct walk {
    cameo_scope *scope;
    cameo__buffer frames;
    cameo_hr hr;
    bool truncated;
} walk;

// In such a hook the runtime fails, or succeeds without the innermost frames.
cameo_hr cameo_raw_do_stack_snapshot(cameo_thread_id thread, cameo_snapshot_callback callback,
                                     uint32_t flags, void *data, const uint8_t *context,
                                     uint32_t context_size)
{
    if (cameo__runtime.hook_hides_stack && cameo__runtime.hook_hides_stack())
        return CAMEO_E_UNSUPPORTED_CALL_SEQUENCE;
    return cameo__direct_do_stack_snapshot(thread, callback, flags, data, context, context_size);
}

static cameo_hr CAMEO_CALL add_frame(cameo_function_id function, uintptr_t ip,
                                     cameo_frame_info frame, uint32_t context_size,
                                     const uint8_t *context, void *data)
{
    (void)frame, (void)context_size, (void)context;
    walk *w = data;
    if (function.value == 0) // A run of native frames.
        return CAMEO_OK;
    if (w->frames.length == CAMEO_STACK_MAX_FRAMES) {
        w->truncated = true;
        return CAMEO_E_ABORT;
    }
    *(cameo_frame *)cameo__buffer_end(&w->frames) = (cameo_frame){function, ip};
    cameo__buffer_more(w->scope, &w->frames, &(uint32_t){1}, &w->hr);
    return w->hr;
}

// A failed walk has its status and its thread, and no frames.
static cameo_stack walk_thread(cameo_scope *s, cameo_thread_id thread)
{
    walk w = {.scope = s, .hr = CAMEO_OK};
    cameo__buffer_open(&w.frames, sizeof(cameo_frame));
    cameo_hr hr = cameo_do_stack_snapshot(s, thread, add_frame, 0, &w, (cameo_bytes){0});
    if (w.truncated || cameo_failed(w.hr)) // We ended the walk, and the runtime says only that.
        hr = w.hr;
    else if (cameo_hr_equal(hr, CAMEO_E_FAIL) && w.frames.length == 0)
        hr = CAMEO_OK; // The thread is in no managed code, like an idle finalizer.
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &w.frames);
    if (cameo_failed(hr))
        return (cameo_stack){.thread = thread, .status = hr};
    return (cameo_stack){thread, CAMEO_OK, w.truncated, {w.frames.data, w.frames.length}};
}

static cameo_stack_result result_of(cameo_stack stack)
{
    return cameo_failed(stack.status) ? (cameo_stack_result){.hr = stack.status}
                                      : (cameo_stack_result){CAMEO_OK, stack};
}

cameo_stack_result cameo_stack_walk_current(cameo_scope *s)
{
    // Zero, for a thread that is not managed, also means "this thread" to the runtime.
    return result_of(walk_thread(s, cameo_get_current_thread_id(s).value));
}

cameo_stack_result cameo_stack_walk(cameo_scope *s, cameo_suspension suspension,
                                    cameo_thread_id thread)
{
    if (!cameo__is_open(suspension))
        return (cameo_stack_result){
            .hr = cameo__track(s, __func__, CAMEO_E_UNSUPPORTED_CALL_SEQUENCE)};
    return result_of(walk_thread(s, thread));
}

static cameo_hr walk_all(cameo_scope *s, cameo_stack_list *all)
{
    CAMEO_LET(cameo_thread_id_list, threads, cameo_enum_threads(s));
    cameo_stack *stacks = cameo_scope_alloc_array(s, threads.count, sizeof *stacks);
    if (!stacks)
        return CAMEO_E_OUTOFMEMORY;
    for (size_t i = 0; i < threads.count; i++) {
        stacks[i] = walk_thread(s, threads.items[i]);
        // A missing flag is the caller's mistake, not a failure of this thread's walk.
        if (cameo_hr_equal(stacks[i].status, CAMEO_E_INCONSISTENT_WITH_FLAGS))
            return stacks[i].status;
    }
    *all = (cameo_stack_list){stacks, threads.count};
    return CAMEO_OK;
}

cameo_stack_list_result cameo_stack_walk_all(cameo_scope *s, cameo_suspension suspension)
{
    cameo_stack_list all = {0};
    const cameo_hr hr =
        cameo__is_open(suspension) ? walk_all(s, &all) : CAMEO_E_UNSUPPORTED_CALL_SEQUENCE;
    return (cameo_stack_list_result){cameo__track(s, __func__, hr), all};
}
