// Detects an agent that is waiting to be detached, by the name of its thread, in /proc.
#include "cli/session/pending_detach.h"

#include "cli/base/message.h"
#include "cli/base/system.h"
#include "cli/process/proc.h"
#include "ipc/profilers.h"

#include <stdlib.h>
#include <string.h>

enum {
    POLL_MS = 100,
    TIMEOUT_MS = 12000,
};

static bool is_detaching(int pid)
{
    size_t count = 0;
    int *threads = cli_proc_list(cli_proc_path_of(pid, "task").text, &count);
    bool found = false;
    for (size_t i = 0; i < count && !found; i++) {
        char *name = cli_proc_read(threads[i], "comm", NULL);
        found = name && strcmp(name, AGENT_DETACHING_THREAD "\n") == 0;
        free(name);
    }
    free(threads);
    return found;
}

bool cli_wait_for_pending_detach(int pid)
{
    if (!is_detaching(pid))
        return true;
    cli_note("waiting for the runtime to detach the previous agent from process %d", pid);
    for (int waited = 0; waited < TIMEOUT_MS; waited += POLL_MS) {
        bool stays = is_detaching(pid);
        cli_sleep_ms(POLL_MS); // the runtime releases it just after its thread has ended
        if (!stays)
            return true;
    }
    return cli_fail(
        "try again when the program collects less often; the agent is idle meanwhile",
        "process %d still holds the previous agent: it is paused too much for the runtime to "
        "detach that",
        pid);
}
