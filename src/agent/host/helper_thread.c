// Starts a thread for each task, and counts the tasks that are running. Calls worker.h.
#include "agent/host/helper_thread.h"

#include "agent/base/worker.h"

#include <stdatomic.h>

typedef struct {
    helper_task *task;
    void *argument;
    atomic_bool has_begun;
} task_start;

static atomic_uint running_tasks;

static void run_in_scope(helper_task *task, void *argument)
{
    cameo_scope s;
    cameo_scope_open(&s);
    task(&s, argument);
    cameo_scope_close(&s);
}

static void *helper_main(void *data)
{
    task_start *start = data;
    helper_task *task = start->task;
    void *argument = start->argument;
    start->has_begun = true; // `start` is invalid after this
    run_in_scope(task, argument);
    running_tasks--;
    return NULL;
}

bool helper_thread_start(helper_task *task, void *argument)
{
    task_start start = {.task = task, .argument = argument};
    running_tasks++;
    if (!worker_spawn_helper(helper_main, &start)) {
        running_tasks--;
        return false;
    }
    while (!start.has_begun)
        os_sleep(OS_POLL_PERIOD);
    return true;
}

bool helper_thread_wait(uint64_t timeout_ns)
{
    return os_wait_for_zero(&running_tasks, timeout_ns);
}

void helper_thread_finish(helper_task *task, void *argument)
{
    if (!helper_thread_start(task, argument))
        run_in_scope(task, argument);
}
