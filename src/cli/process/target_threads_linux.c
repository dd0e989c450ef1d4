// Finds threads in /proc/PID/task: by name, or by the id that they have in their PID namespace.
#include "cli/process/target_threads.h"

#include "cli/base/message.h"
#include "cli/base/system.h"
#include "cli/process/proc.h"
#include "cli/process/process.h"
#include "ipc/perf_clock.h"
#include "ipc/profilers.h"
#include "util/prefix.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    DETACH_POLL_MS = 100,
    DETACH_TIMEOUT_MS = 12000,
    MIN_CLOCK_PERIOD_NS = 100 * 1000,
};

bool cli_has_thread_named(int pid, const char *name)
{
    size_t count = 0;
    int *threads = cli_proc_list(cli_proc_path_of(pid, "task").text, &count);
    bool found = false;
    for (size_t i = 0; i < count && !found; i++) {
        char *line = cli_proc_read(threads[i], "comm", NULL);
        found = line && str_starts_with(line, name) && strcmp(line + strlen(name), "\n") == 0;
        free(line);
    }
    free(threads);
    return found;
}

bool cli_wait_for_pending_detach(int pid)
{
    if (!cli_has_thread_named(pid, AGENT_DETACHING_THREAD))
        return true;
    cli_note("waiting for the runtime to detach the previous agent from process %d", pid);
    for (int waited = 0; waited < DETACH_TIMEOUT_MS; waited += DETACH_POLL_MS) {
        bool stays = cli_has_thread_named(pid, AGENT_DETACHING_THREAD);
        cli_sleep_ms(DETACH_POLL_MS); // the runtime releases it just after its thread has ended
        if (!stays)
            return true;
    }
    return cli_fail(
        "try again when the program collects less often; the agent is idle meanwhile",
        "process %d still holds the previous agent: it is paused too much for the runtime to "
        "detach that",
        pid);
}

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
    int id = inner_id > 0 && period >= MIN_CLOCK_PERIOD_NS ? find_thread(pid, inner_id) : 0;
    int fd = id ? perf_clock_open((uint32_t)id, signal, period) : -1;
    if (fd >= 0)
        perf_clock_enable(fd);
    return fd;
}
