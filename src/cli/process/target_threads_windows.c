// On Windows the agent's thread has no name to look for, so the attach itself reports an earlier
// agent. There are no recordings, and so no clocks to open.
#include "cli/process/target_threads.h"

bool cli_has_thread_named(int pid, const char *name)
{
    (void)pid, (void)name;
    return false;
}

bool cli_wait_for_pending_detach(int pid)
{
    (void)pid;
    return true;
}

int cli_perf_clock_open(int pid, const char *request)
{
    (void)pid, (void)request;
    return -1;
}
