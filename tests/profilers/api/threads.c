// Threads, their stacks, and suspending them.
#include "check.h"

#include <sys/syscall.h>
#include <unistd.h>

const topic threads_topic = {
    .name = "threads",
    .low = CAMEO_MONITOR_THREADS | CAMEO_MONITOR_SUSPENDS | CAMEO_ENABLE_STACK_SNAPSHOT,
};

static cameo_thread_id worker;

typedef struct stack {
    cameo_function_id frames[64];
    size_t count;
    bool has_contexts;
} stack;

static cameo_hr CAMEO_CALL add_frame(cameo_function_id function, uintptr_t ip,
                                     cameo_frame_info frame, uint32_t context_size,
                                     const uint8_t *context, void *data)
{
    stack *walked = data;
    walked->frames[walked->count++] = function;
    if (function.value != 0)
        walked->has_contexts =
            frame.value != 0 && holds_bytes((cameo_bytes){context, context_size}, &ip, sizeof ip);
    return walked->count < 64 ? CAMEO_OK : CAMEO_E_ABORT;
}

static cameo_hr snapshot(cameo_scope *s, cameo_thread_id thread, stack *walked)
{
    *walked = (stack){0};
    return cameo_do_stack_snapshot(s, thread, add_frame, CAMEO_SNAPSHOT_REGISTER_CONTEXT, walked,
                                   NO_BYTES);
}

static bool is_the_workers(const stack *walked)
{
    for (size_t i = 0; i + 1 < walked->count; i++) {
        if (EQ(walked->frames[i], FUNCTION("Threads.Inner")))
            return EQ(walked->frames[i + 1], FUNCTION("Threads.Outer"));
    }
    return false;
}

STEP(on_worker)
{
    worker = GET(cameo_get_current_thread_id(s));
    event("worker", "%zx", worker.value);
    CHECK(cameo_get_thread_info(s, worker), v == (uint32_t)syscall(SYS_gettid));
    CHECK(cameo_get_current_thread_id(s),
          GET(cameo_get_thread_info(s, v)) == (uint32_t)syscall(SYS_gettid));

    cameo_assembly_id assembly =
        GET(cameo_get_module_info(s, module_of(s, CLASS("Threads")))).assembly;
    cameo_app_domain_id domain = GET(cameo_get_assembly_info(s, assembly)).app_domain;
    CHECK(cameo_get_thread_app_domain(s, worker), EQ(v, domain));
    CHECK(cameo_get_thread_context(s, worker), EQ(v, domain));

    // A handle is opaque: all that can be said is that each thread has its own.
    void *handle = GET(cameo_get_handle_from_thread(s, worker));
    cameo_thread_id_list threads = CHECK(cameo_enum_threads(s), v.count > 70, HAS(v, worker));
    CHECK(cameo_get_handle_from_thread(s, worker), v == handle, v != NULL,
          !ANY(threads, !EQ(it, worker) && cameo_get_handle_from_thread(s, it).value == v));

    stack walked = {0};
    DOES(cameo_do_stack_snapshot(s, (cameo_thread_id){0}, add_frame,
                                 CAMEO_SNAPSHOT_REGISTER_CONTEXT, &walked, NO_BYTES),
         is_the_workers(&walked), walked.has_contexts);
}

STEP(beside_worker)
{
    GIVES(cameo_get_current_thread_id(s), CAMEO_E_NOT_MANAGED_THREAD);
    // It only sets up thread-local storage; what can be seen is that the thread stays native.
    DOES(cameo_initialize_current_thread(s),
         cameo_hr_equal(cameo_get_current_thread_id(s).hr, CAMEO_E_NOT_MANAGED_THREAD));

    stack walked;
#if defined(_WIN32) // where the runtime can stop one thread alone
    const cameo_hr unsuspended = CAMEO_OK;
#else
    const cameo_hr unsuspended = CAMEO_E_NOTIMPL;
#endif
    GIVES(snapshot(s, worker, &walked), unsuspended);
    DOES(cameo_suspend_runtime(s), cameo_succeeded(snapshot(s, worker, &walked)),
         is_the_workers(&walked));
    DOES(cameo_resume_runtime(s), cameo_hr_equal(snapshot(s, worker, &walked), unsuspended));
}
