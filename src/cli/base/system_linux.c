// Clocks, random bytes and threads on Linux.
#include "cli/base/message.h"
#include "cli/base/system.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

bool cli_random(void *bytes, size_t size)
{
    if (getentropy(bytes, size) == 0)
        return true;
    return cli_fail("allow the getrandom system call", "the system gave no random bytes: %s",
                    strerror(errno));
}

static uint64_t read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t cli_now_ns(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

uint64_t cli_unix_time_ns(void)
{
    return read_clock(CLOCK_REALTIME);
}

void cli_sleep_ms(int ms)
{
    nanosleep(&(struct timespec){ms / 1000, ms % 1000 * 1000000L}, NULL);
}

int cli_create_thread(pthread_t *thread, void *(*job)(void *), void *argument)
{
    sigset_t all, old;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &old);
    int error = pthread_create(thread, NULL, job, argument);
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    return error;
}
