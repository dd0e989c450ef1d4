// Deadlines and thread start-up, where they are the same on every system.
#include "cli/base/system.h"
#include "cli/base/message.h"

#include <limits.h>
#include <string.h>

int cli_ms_until(uint64_t deadline_ns)
{
    uint64_t now = cli_now_ns();
    uint64_t left = now < deadline_ns ? (deadline_ns - now + 999999) / 1000000 : 0;
    return left < INT_MAX ? (int)left : INT_MAX;
}

bool cli_start_thread(pthread_t *thread, void *(*job)(void *), void *argument)
{
    int error = cli_create_thread(thread, job, argument);
    return !error || cli_fail("free some memory, or raise the limit on processes",
                              "cannot start a thread: %s", strerror(error));
}
