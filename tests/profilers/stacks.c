// Walks the threads of the `stacks` program, and leaves a suspension by every kind of exit.
#include <cameo.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>

static volatile int64_t *spins;

static cameo_hr on_initialize(cameo_scope *s)
{
    return cameo_event_mask_add(s, CAMEO_ENABLE_STACK_SNAPSHOT, 0);
}

static cameo_suspension_result suspend(cameo_scope *s)
{
    cameo_suspension_result suspension;
    while (
        cameo_hr_equal((suspension = cameo_suspension_begin(s)).hr, CAMEO_E_SUSPENSION_IN_PROGRESS))
        sched_yield();
    return suspension;
}

// Returns only once managed code is running.
static void await_progress(const char *after)
{
    for (const int64_t before = *spins; *spins == before;)
        sched_yield();
    printf("running after %s\n", after);
}

// Prints `name*count;` for each run of one function.
static cameo_hr print_stack(cameo_scope *s, cameo_stack stack)
{
    CAMEO_CHECK(stack.status);
    printf("stack %s", stack.truncated ? "truncated " : "");
    const cameo_frame *frames = stack.frames.items;
    for (size_t first = 0, end = 0; first < stack.frames.count; first = end) {
        while (end < stack.frames.count &&
               frames[end].function.value == frames[first].function.value)
            end++;
        printf("%s*%zu;", CAMEO_TRY(cameo_function_name(s, frames[first].function)), end - first);
    }
    printf("\n");
    return CAMEO_OK;
}

static cameo_hr walk_and_resume(cameo_scope *s)
{
    printf("own frames %zu\n", CAMEO_TRY(cameo_stack_walk_current(s)).frames.count);
    const cameo_suspension suspension = CAMEO_TRY(suspend(s));
    const int64_t before = *spins;
    CAMEO_FOR_EACH (cameo_stack, stack, CAMEO_TRY(cameo_stack_walk_all(s, suspension))) {
        CAMEO_CHECK(print_stack(s, stack));
        const cameo_stack again = CAMEO_TRY(cameo_stack_walk(s, suspension, stack.thread));
        if (again.frames.count != stack.frames.count)
            return CAMEO_E_UNEXPECTED;
    }
    printf("spins while suspended %d\n", (int)(*spins - before));
    CAMEO_CHECK(cameo_suspension_end(suspension));
    await_progress("resume");
    CAMEO_CHECK(cameo_suspension_end(suspension));
    printf("walk after resume %s\n", cameo_hr_name(cameo_stack_walk_all(s, suspension).hr));
    return CAMEO_OK;
}

static cameo_hr fail_while_suspended(cameo_scope *s)
{
    CAMEO_TRY(suspend(s));
    printf("unscoped suspension %s\n", cameo_hr_name(cameo_suspend_runtime(s)));
    CAMEO_TRY(cameo_suspension_begin(s));
    return CAMEO_OK;
}

static void *walk(void *unused)
{
    cameo_scope s;
    cameo_scope_open(&s);
    printf("walk %s\n", cameo_hr_name(walk_and_resume(&s)));
    cameo_scope_close(&s);

    const cameo_mark mark = cameo_scope_mark(&s);
    printf("suspend %s\n", cameo_hr_name(suspend(&s).hr));
    cameo_scope_reset(&s, mark);
    await_progress("reset");

    printf("second suspension %s\n", cameo_hr_name(fail_while_suspended(&s)));
    cameo_scope_close(&s);
    await_progress("early return");
    fflush(stdout);
    return unused;
}

CAMEO_EXPORT void walk_threads(int64_t *counter);
void walk_threads(int64_t *counter)
{
    spins = counter;
    pthread_t thread;
    if (pthread_create(&thread, NULL, walk, NULL) == 0)
        pthread_join(thread, NULL);
}

CAMEO_PROFILER("e3b6f021-7c4a-49d8-b15e-90a7d34c8f62", .initialize = on_initialize);
