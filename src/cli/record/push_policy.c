// Exponential back-off, and a limit on a profile's size that is learnt by halving.
#include "cli/record/push_policy.h"

#include "cli/base/system.h"

enum {
    MIN_SHRINK_BYTES = 16 * 1024, // a profile that is smaller is not refused for its size
    TRIES_OF_A_NEW_SIZE = 2,      // after so many answers of 429, the size is taken for the cause
    TRIES_OF_A_PROVEN_SIZE = 8,
    MAX_RETRY_AFTER_SECONDS = 300,
};

#define FIRST_DELAY (CLI_SECOND / 4)
#define MAX_DELAY (30 * CLI_SECOND)
#define SIZE_LIMIT_LIFE (10 * 60 * CLI_SECOND) // then larger profiles are tried again

bool record_push_is_retryable(long status)
{
    return status == 0 || status == 401 || status == 403 || status == 408 || status == 429 ||
           status >= 500;
}

// The delay has jitter, so that a fleet does not come back to a recovering server all at once.
void record_push_back_off(record_push_policy *policy, uint64_t retry_after_seconds)
{
    uint64_t now = cli_now_ns();
    uint64_t delay = policy->failures < 7 ? FIRST_DELAY << policy->failures : MAX_DELAY;
    delay -= (now * UINT64_C(0x9e3779b97f4a7c15) >> 16) % (delay / 2);
    if (retry_after_seconds > MAX_RETRY_AFTER_SECONDS)
        retry_after_seconds = MAX_RETRY_AFTER_SECONDS;
    policy->not_before = now + retry_after_seconds * CLI_SECOND;
    policy->next_try = policy->not_before + delay;
    policy->failures++;
}

size_t record_push_size_limit(const record_push_policy *policy, size_t size)
{
    return cli_now_ns() < policy->size_limit_end && size > policy->size_limit ? policy->size_limit
                                                                              : 0;
}

// Pyroscope answers 400 to a profile over its size, and 429 to a request over its burst or body
// size, as it does to other faults and to a high rate. A proxy answers 413.
size_t record_push_smaller_size(record_push_policy *policy, size_t size, long status,
                                unsigned throttled)
{
    // A profile's parts differ a little in size, and together they often pass the rate.
    bool is_new_size = size > policy->largest_accepted + policy->largest_accepted / 8;
    unsigned max_tries = is_new_size ? TRIES_OF_A_NEW_SIZE : TRIES_OF_A_PROVEN_SIZE;
    if (size <= MIN_SHRINK_BYTES || (status != 400 && status != 413 && throttled < max_tries))
        return 0;
    return policy->trial_limit = size / 2;
}

void record_push_accepted(record_push_policy *policy, const pyroscope_request *request)
{
    if (request->profile_size > policy->largest_accepted)
        policy->largest_accepted = request->profile_size;
    // Only now is it shown that the size was the cause.
    if (policy->trial_limit && request->was_shrunk) {
        policy->size_limit = policy->trial_limit;
        policy->size_limit_end = cli_now_ns() + SIZE_LIMIT_LIFE;
    }
    policy->trial_limit = 0;
}
