// Compares a thread's count of seccomp filters with the count that the process started with.
#include "agent/base/seccomp.h"

#include <stdatomic.h>
#include <sys/prctl.h>
#include <unistd.h>

static _Atomic int64_t first_count = -1;
static atomic_bool was_added;

// Before Linux 5.9 there is no count, so a filter on top of another is not seen.
static int64_t filters_in(const thread_status *status)
{
    return (int64_t)(status->seccomp_filters ? status->seccomp_filters : status->seccomp_mode != 0);
}

static int64_t count_filters(thread_status *status)
{
    if (thread_status_read_own(status))
        return filters_in(status);
    *status = (thread_status){0};
    if (was_added)
        return INT64_MAX;
    return first_count > 0 ? first_count : prctl(PR_GET_SECCOMP) > 0;
}

void seccomp_start(bool attached)
{
    if (first_count >= 0)
        return;
    thread_status status;
    int64_t count = count_filters(&status);
    pid_t parent = getppid();
    bool asks_parent = attached && parent > 1 && thread_status_read((uint32_t)parent, &status);
    first_count = asks_parent && filters_in(&status) < count ? filters_in(&status) : count;
}

static bool note_if_added(int64_t count)
{
    bool is_added = count > first_count;
    if (is_added)
        was_added = true;
    return is_added;
}

seccomp_state seccomp_check(thread_status *status)
{
    seccomp_start(false);
    int64_t count = count_filters(status);
    return note_if_added(count) ? SECCOMP_FILTER_ADDED
           : count              ? SECCOMP_FILTER_INHERITED
                                : SECCOMP_FILTER_NONE;
}

// Unlike seccomp_check, it takes a status file that cannot be read for a refusal.
bool seccomp_allows_clocks(void)
{
    thread_status status;
    return !was_added && thread_status_read_own(&status) && !note_if_added(filters_in(&status));
}

bool seccomp_was_added(void)
{
    return was_added;
}
