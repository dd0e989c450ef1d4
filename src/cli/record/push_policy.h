// Decides from a server's answers when to send a request again, and when to make it smaller. Times
// are those of cli_now_ns, and sizes are of a profile, in bytes.
#ifndef CAMEO_CLI_RECORD_PUSH_POLICY_H
#define CAMEO_CLI_RECORD_PUSH_POLICY_H

#include "report/export/pyroscope.h"

/// Zeroes make a new one.
typedef struct {
    unsigned failures;   ///< In a row.
    uint64_t next_try;   ///< No request is sent before this.
    uint64_t not_before; ///< The part of that wait which the server asked for.
    size_t largest_accepted, trial_limit, size_limit;
    uint64_t size_limit_end;
} record_push_policy;

/// Whether a request that got this status, which is 0 for no answer, may succeed later.
bool record_push_is_retryable(long status);

/// Counts a failure, and sets `next_try`.
void record_push_back_off(record_push_policy *policy, uint64_t retry_after_seconds);

/// The size to shrink a profile to before it is first sent, or 0 if it is small enough.
size_t record_push_size_limit(const record_push_policy *policy, size_t size);

/// The size to try next, if the answer may mean that the profile is too large; otherwise 0.
/// `throttled` is how often it has been answered with 429.
size_t record_push_smaller_size(record_push_policy *policy, size_t size, long status,
                                unsigned throttled);

void record_push_accepted(record_push_policy *policy, const pyroscope_request *request);

#endif
