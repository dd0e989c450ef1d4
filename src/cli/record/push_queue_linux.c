// Queues push requests, and sends them from a thread. The lock is never held over a request or a
// message.
#include "cli/record/push_queue.h"

#include "cli/base/message.h"
#include "cli/base/system.h"
#include "cli/record/push_policy.h"
#include "util/command/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum {
    MAX_WAITING = 512,
    MAX_BYTES = 16 << 20,
    MAX_FINAL_TRIES = 4, // failures in a row, once it is time to finish
};

#define MAX_AGE (55 * 60 * CLI_SECOND) // the server refuses a profile that is an hour old
#define FINISH_TIMEOUT (10 * CLI_SECOND)
#define WARNING_PERIOD (5 * 60 * CLI_SECOND)

typedef enum {
    OUTCOME_SENT,
    OUTCOME_REFUSED,
    OUTCOME_QUEUE_FULL,
    OUTCOME_TOO_OLD,
    OUTCOME_UNSENT,
    OUTCOME_COUNT
} outcome;

typedef struct {
    pyroscope_request push;
    uint64_t queued_at;
    unsigned throttled; // how often it was answered with 429
} request;

struct record_queue {
    record_http *http;
    pthread_t sender;
    _Atomic size_t outcomes[OUTCOME_COUNT];
    _Atomic uint64_t deadline; // 0 until it is time to finish

    pthread_mutex_t lock;
    pthread_cond_t changed;
    request waiting[MAX_WAITING]; // a ring
    size_t first, count, bytes;

    // The sender's own.
    request current;
    request *shrunk; // what a request was made into; these go before the waiting ones
    size_t shrunk_count;
    record_push_policy policy;
    uint64_t unused_time;
    pyroscope_losses losses;
    uint64_t next_warning;
    bool is_finishing, has_warned;
    record_http_answer last_failure;
};

static void release(record_queue *q, request *r, outcome result)
{
    q->outcomes[result]++;
    free((void *)r->push.body.data);
    *r = (request){0};
}

static size_t count_dropped(const record_queue *q)
{
    size_t dropped = 0;
    for (outcome result = OUTCOME_REFUSED; result < OUTCOME_COUNT; result++)
        dropped += q->outcomes[result];
    return dropped;
}

static request take_oldest(record_queue *q)
{
    request r = q->waiting[q->first];
    q->first = (q->first + 1) % MAX_WAITING;
    q->count--;
    q->bytes -= r.push.body.size;
    return r;
}

static void drop_oldest(record_queue *q, outcome result)
{
    request r = take_oldest(q);
    release(q, &r, result);
}

void record_queue_add(record_queue *queue, pyroscope_request push)
{
    size_t size = push.body.size;
    pthread_mutex_lock(&queue->lock);
    while (queue->count == MAX_WAITING || (queue->count && queue->bytes + size > MAX_BYTES))
        drop_oldest(queue, OUTCOME_QUEUE_FULL);
    queue->waiting[(queue->first + queue->count++) % MAX_WAITING] =
        (request){.push = push, .queued_at = cli_now_ns()};
    queue->bytes += size;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

static bool is_out_of_time(void *context)
{
    const record_queue *q = context;
    return q->deadline && cli_now_ns() >= q->deadline;
}

static void wait_until(record_queue *q, uint64_t time)
{
    struct timespec until = {(time_t)(time / CLI_SECOND), (long)(time % CLI_SECOND)};
    pthread_cond_timedwait(&q->changed, &q->lock, &until);
}

// Waits until it is time to send `current`. False when the work is over.
static bool wait_for_request(record_queue *q)
{
    for (;;) {
        if (q->deadline && !q->is_finishing) {
            q->is_finishing = true;
            q->policy.failures = 0;
            q->policy.next_try = q->policy.not_before;
        }
        if (!q->current.push.body.data && q->shrunk_count)
            q->current = q->shrunk[--q->shrunk_count];
        else if (!q->current.push.body.data && q->count)
            q->current = take_oldest(q);
        bool has_work = q->current.push.body.data != NULL;
        if (q->is_finishing && (!has_work || q->policy.failures >= MAX_FINAL_TRIES ||
                                q->policy.next_try >= q->deadline || is_out_of_time(q)))
            return false;

        uint64_t now = cli_now_ns();
        if (!has_work)
            pthread_cond_wait(&q->changed, &q->lock);
        else if (now - q->current.queued_at > MAX_AGE)
            release(q, &q->current, OUTCOME_TOO_OLD);
        else if (now < q->policy.next_try)
            wait_until(q, q->policy.next_try);
        else
            return true;
    }
}

static void warn(record_queue *q, const record_http_answer *answer, const char *consequence)
{
    q->last_failure = *answer;
    if (cli_now_ns() < q->next_warning)
        return;
    q->next_warning = cli_now_ns() + WARNING_PERIOD;
    q->has_warned = true;
    cli_warning("cannot push: %s (%s; %zu dropped so far)", answer->text, consequence,
                count_dropped(q));
    if (answer->fix)
        cli_fix("%s", answer->fix);
}

static void add_shrunk(void *context, pyroscope_request push)
{
    record_queue *q = context;
    APPEND(q->shrunk, q->shrunk_count, (request){.push = push, .queued_at = q->current.queued_at});
}

static void shrink(record_queue *q, size_t max_bytes)
{
    pyroscope_job job = {.part_bytes = max_bytes, .handle = add_shrunk, .context = q};
    size_t before = q->shrunk_count;
    pyroscope_losses losses = pyroscope_shrink(&q->current.push, &job, &q->unused_time);
    q->losses.dropped_stacks += losses.dropped_stacks;
    q->losses.shortened_stacks += losses.shortened_stacks;
    q->outcomes[OUTCOME_REFUSED] += q->shrunk_count == before;
    // They are taken from the end, and a full one must go first, to test the new size.
    for (size_t low = before, high = q->shrunk_count; low + 1 < high; low++, high--) {
        request first = q->shrunk[low];
        q->shrunk[low] = q->shrunk[high - 1];
        q->shrunk[high - 1] = first;
    }
    free((void *)q->current.push.body.data);
    q->current = (request){0};
}

static void send_one(record_queue *q)
{
    size_t size = q->current.push.profile_size, limit = record_push_size_limit(&q->policy, size);
    if (limit) {
        shrink(q, limit);
        return;
    }
    record_http_answer answer = record_http_post(q->http, q->current.push.body, is_out_of_time, q);
    q->current.throttled += answer.status == 429;
    limit = record_push_smaller_size(&q->policy, size, answer.status, q->current.throttled);
    if (limit) {
        q->policy.failures = 0;
        if (answer.retry_after)
            record_push_back_off(&q->policy, answer.retry_after);
        warn(q, &answer, "will try smaller profiles");
        shrink(q, limit);
        return;
    }
    if (record_push_is_retryable(answer.status)) {
        record_push_back_off(&q->policy, answer.retry_after);
        warn(q, &answer, "will try again");
        return;
    }
    q->policy.failures = 0;
    bool is_accepted = answer.status / 100 == 2;
    if (is_accepted)
        record_push_accepted(&q->policy, &q->current.push);
    release(q, &q->current, is_accepted ? OUTCOME_SENT : OUTCOME_REFUSED);
    if (!is_accepted) {
        warn(q, &answer, "that profile is dropped");
    } else if (q->has_warned) {
        q->has_warned = false;
        cli_note("the server takes profiles again (%zu dropped so far)", count_dropped(q));
    }
}

static void *send_all(void *argument)
{
    record_queue *q = argument;
    pthread_mutex_lock(&q->lock);
    while (wait_for_request(q)) {
        pthread_mutex_unlock(&q->lock);
        send_one(q);
        pthread_mutex_lock(&q->lock);
    }
    pthread_mutex_unlock(&q->lock);
    return NULL;
}

record_queue *record_queue_start(record_http *http)
{
    record_queue *q = memory_new(1, sizeof *q);
    q->http = http;
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&q->changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&q->lock, NULL);

    if (cli_start_thread(&q->sender, send_all, q))
        return q;
    free(q);
    return NULL;
}

static void print_outcomes(const record_queue *q)
{
    static const char *const reasons[OUTCOME_COUNT] = {
        [OUTCOME_REFUSED] = "refused by the server",
        [OUTCOME_QUEUE_FULL] = "the queue was full",
        [OUTCOME_TOO_OLD] = "too old for the server",
        [OUTCOME_UNSENT] = "still unsent at the end",
    };
    if (q->losses.dropped_stacks)
        cli_note("lost: %zu: " PYROSCOPE_DROPPED_REASON, q->losses.dropped_stacks);
    if (q->losses.shortened_stacks)
        cli_note("lost: %zu: " PYROSCOPE_SHORTENED_REASON, q->losses.shortened_stacks);
    size_t sent = q->outcomes[OUTCOME_SENT], dropped = count_dropped(q);
    if (sent || dropped)
        cli_note("pushed %zu profile%s, and dropped %zu", sent, sent == 1 ? "" : "s", dropped);
    for (outcome result = OUTCOME_REFUSED; result < OUTCOME_COUNT; result++) {
        if (q->outcomes[result])
            cli_warning("dropped %zu: %s", (size_t)q->outcomes[result], reasons[result]);
    }
    if (dropped && !sent) {
        cli_error("nothing was pushed: %s", q->last_failure.text);
        if (q->last_failure.fix)
            cli_fix("%s", q->last_failure.fix);
    }
}

bool record_queue_finish(record_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->deadline = cli_now_ns() + FINISH_TIMEOUT;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    pthread_join(queue->sender, NULL);

    if (queue->current.push.body.data)
        release(queue, &queue->current, OUTCOME_UNSENT);
    while (queue->shrunk_count)
        release(queue, &queue->shrunk[--queue->shrunk_count], OUTCOME_UNSENT);
    free(queue->shrunk);
    while (queue->count)
        drop_oldest(queue, OUTCOME_UNSENT);
    print_outcomes(queue);
    bool ok = queue->outcomes[OUTCOME_SENT] || !count_dropped(queue);
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
    return ok;
}
