// Finds the thread that an agent names by its id in the agent's PID namespace, and opens its clock.
#include "cli/session/perf_clocks.h"

#include "cli/process/proc.h"
#include "cli/process/process.h"
#include "ipc/perf_clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    MIN_PERIOD_NS = 100 * 1000
};

// The id as we see it, or 0. Only the process's own threads are searched.
static int find_thread(int pid, int inner_id)
{
    char path[64];
    (void)snprintf(path, sizeof path, "/proc/%d/task/%d", pid, inner_id);
    if (access(path, F_OK) == 0 && cli_process_inner_id(inner_id) == inner_id)
        return inner_id;

    size_t count = 0;
    int *threads = cli_proc_list(cli_proc_path_of(pid, "task").text, &count), found = 0;
    for (size_t i = 0; i < count && !found; i++)
        found = cli_process_inner_id(threads[i]) == inner_id ? threads[i] : 0;
    free(threads);
    return found;
}

int cli_perf_clock_open(int pid, const char *request)
{
    if (prctl(PR_GET_SECCOMP) != 0)
        return -1; // our own filter may kill for the call too
    char *rest;
    int inner_id = (int)strtol(request, &rest, 10);
    int signal = (int)strtol(rest, &rest, 10);
    long long period = strtoll(rest, NULL, 10);
    int id = inner_id > 0 && period >= MIN_PERIOD_NS ? find_thread(pid, inner_id) : 0;
    int fd = id ? perf_clock_open((uint32_t)id, signal, period) : -1;
    if (fd >= 0)
        perf_clock_enable(fd);
    return fd;
}
