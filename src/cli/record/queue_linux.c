// Queues push requests, and sends them from a thread. The lock is never held over a request or a
// message.
#include "cli/record/queue.h"

#include "cli/base/message.h"
#include "cli/base/system.h"
#include "util/command/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MAX_WAITING = 512,
    MAX_BYTES = 16 << 20,
    LAST_TRIES = 4,                 // failures in a row, once it is time to finish
    LEAST_SHRUNK_BYTES = 16 * 1024, // a profile that is smaller is not refused for its size
    TRIES_OF_A_NEW_SIZE = 2,        // after so many answers of 429, the size is taken for the cause
    TRIES_OF_A_PROVEN_SIZE = 8,
};

#define SECOND UINT64_C(1000000000)
#define FIRST_DELAY (SECOND / 4)
#define LONGEST_DELAY (30 * SECOND)
#define LONGEST_RETRY_AFTER_SECONDS 300
#define OLDEST (55 * 60 * SECOND) // the server refuses a profile that is an hour old
#define FINISH_TIMEOUT (10 * SECOND)
#define WARNING_PERIOD (5 * 60 * SECOND)
#define SIZE_LIMIT_LIFE (10 * 60 * SECOND) // then larger profiles are tried again

typedef enum {
    FATE_SENT,
    FATE_REFUSED,
    FATE_CROWDED_OUT,
    FATE_TOO_OLD,
    FATE_LEFT,
    FATE_COUNT
} fate;

typedef struct {
    pyroscope_request push;
    uint64_t made;
    unsigned throttled; // how often it was answered with 429
} request;

struct record_queue {
    record_http *http;
    pthread_t sender;
    _Atomic size_t fates[FATE_COUNT];
    _Atomic uint64_t deadline; // 0 until it is time to finish

    pthread_mutex_t lock;
    pthread_cond_t changed;
    request waiting[MAX_WAITING]; // a ring
    size_t first, count, bytes;

    // The sender's own.
    request in_hand;
    request *shrunk; // what a request was made into; these go before the waiting ones
    size_t shrunk_count;
    size_t largest_taken, trial_limit, size_limit; // of a profile, in bytes
    uint64_t size_limit_end, free_time;
    pyroscope_losses losses;
    unsigned failures; // in a row
    uint64_t next_try, next_warning;
    uint64_t not_before; // as the server asked
    bool is_finishing, has_warned;
    record_http_answer last_failure;
};

static void settle(record_queue *q, request *r, fate end)
{
    q->fates[end]++;
    free((void *)r->push.body.data);
    *r = (request){0};
}

static size_t count_dropped(const record_queue *q)
{
    size_t dropped = 0;
    for (fate end = FATE_REFUSED; end < FATE_COUNT; end++)
        dropped += q->fates[end];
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

static void drop_oldest(record_queue *q, fate end)
{
    request r = take_oldest(q);
    settle(q, &r, end);
}

void record_queue_add(record_queue *queue, pyroscope_request push)
{
    size_t size = push.body.size;
    pthread_mutex_lock(&queue->lock);
    while (queue->count == MAX_WAITING || (queue->count && queue->bytes + size > MAX_BYTES))
        drop_oldest(queue, FATE_CROWDED_OUT);
    queue->waiting[(queue->first + queue->count++) % MAX_WAITING] =
        (request){.push = push, .made = cli_now_ns()};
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
    struct timespec until = {(time_t)(time / SECOND), (long)(time % SECOND)};
    pthread_cond_timedwait(&q->changed, &q->lock, &until);
}

// Waits until it is time to send `in_hand`. False when the work is over.
static bool await_turn(record_queue *q)
{
    for (;;) {
        if (q->deadline && !q->is_finishing) {
            q->is_finishing = true;
            q->failures = 0;
            q->next_try = q->not_before;
        }
        if (!q->in_hand.push.body.data && q->shrunk_count)
            q->in_hand = q->shrunk[--q->shrunk_count];
        else if (!q->in_hand.push.body.data && q->count)
            q->in_hand = take_oldest(q);
        bool has_work = q->in_hand.push.body.data != NULL;
        if (q->is_finishing && (!has_work || q->failures >= LAST_TRIES ||
                                q->next_try >= q->deadline || is_out_of_time(q)))
            return false;

        uint64_t now = cli_now_ns();
        if (!has_work)
            pthread_cond_wait(&q->changed, &q->lock);
        else if (now - q->in_hand.made > OLDEST)
            settle(q, &q->in_hand, FATE_TOO_OLD);
        else if (now < q->next_try)
            wait_until(q, q->next_try);
        else
            return true;
    }
}

// The delay is spread, so that a fleet does not come back to a recovering server all at once.
static void back_off(record_queue *q, uint64_t retry_after)
{
    uint64_t now = cli_now_ns();
    uint64_t delay = q->failures < 7 ? FIRST_DELAY << q->failures : LONGEST_DELAY;
    delay -= (now * UINT64_C(0x9e3779b97f4a7c15) >> 16) % (delay / 2);
    if (retry_after > LONGEST_RETRY_AFTER_SECONDS)
        retry_after = LONGEST_RETRY_AFTER_SECONDS;
    q->not_before = now + retry_after * SECOND;
    q->next_try = q->not_before + delay;
    q->failures++;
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

static bool may_pass(long status)
{
    return status == 0 || status == 401 || status == 403 || status == 408 || status == 429 ||
           status >= 500;
}

static void add_shrunk(void *context, pyroscope_request push)
{
    record_queue *q = context;
    APPEND(q->shrunk, q->shrunk_count, (request){.push = push, .made = q->in_hand.made});
}

static void shrink(record_queue *q, size_t max_bytes)
{
    pyroscope_job job = {.part_bytes = max_bytes, .handle = add_shrunk, .context = q};
    size_t before = q->shrunk_count;
    pyroscope_losses losses = pyroscope_shrink(&q->in_hand.push, &job, &q->free_time);
    q->losses.dropped_stacks += losses.dropped_stacks;
    q->losses.shortened_stacks += losses.shortened_stacks;
    q->fates[FATE_REFUSED] += q->shrunk_count == before;
    // They are taken from the end, and a full one must go first, to test the new size.
    for (size_t low = before, high = q->shrunk_count; low + 1 < high; low++, high--) {
        request first = q->shrunk[low];
        q->shrunk[low] = q->shrunk[high - 1];
        q->shrunk[high - 1] = first;
    }
    free((void *)q->in_hand.push.body.data);
    q->in_hand = (request){0};
}

// Pyroscope answers 400 to a profile over its size, and 429 to a request over its burst or body
// size, as it does to other faults and to a high rate. A proxy answers 413.
static bool may_be_too_large(record_queue *q, long status)
{
    size_t size = q->in_hand.push.profile_size;
    q->in_hand.throttled += status == 429;
    // A profile's parts differ a little in size, and together they often pass the rate.
    bool is_new_size = size > q->largest_taken + q->largest_taken / 8;
    unsigned max_tries = is_new_size ? TRIES_OF_A_NEW_SIZE : TRIES_OF_A_PROVEN_SIZE;
    return size > LEAST_SHRUNK_BYTES &&
           (status == 400 || status == 413 || q->in_hand.throttled >= max_tries);
}

static void note_taken(record_queue *q)
{
    if (q->in_hand.push.profile_size > q->largest_taken)
        q->largest_taken = q->in_hand.push.profile_size;
    // Only now is it shown that the size was the cause.
    if (q->trial_limit && q->in_hand.push.was_shrunk) {
        q->size_limit = q->trial_limit;
        q->size_limit_end = cli_now_ns() + SIZE_LIMIT_LIFE;
    }
    q->trial_limit = 0;
}

static void send_one(record_queue *q)
{
    if (cli_now_ns() < q->size_limit_end && q->in_hand.push.profile_size > q->size_limit) {
        shrink(q, q->size_limit);
        return;
    }
    record_http_answer answer = record_http_post(q->http, q->in_hand.push.body, is_out_of_time, q);
    if (may_be_too_large(q, answer.status)) {
        q->failures = 0;
        if (answer.retry_after)
            back_off(q, answer.retry_after);
        warn(q, &answer, "will try smaller profiles");
        q->trial_limit = q->in_hand.push.profile_size / 2;
        shrink(q, q->trial_limit);
        return;
    }
    if (may_pass(answer.status)) {
        back_off(q, answer.retry_after);
        warn(q, &answer, "will try again");
        return;
    }
    q->failures = 0;
    bool is_taken = answer.status / 100 == 2;
    if (is_taken)
        note_taken(q);
    settle(q, &q->in_hand, is_taken ? FATE_SENT : FATE_REFUSED);
    if (!is_taken) {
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
    while (await_turn(q)) {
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

static void tell_fates(const record_queue *q)
{
    static const char *const reasons[FATE_COUNT] = {
        [FATE_REFUSED] = "refused by the server",
        [FATE_CROWDED_OUT] = "the queue was full",
        [FATE_TOO_OLD] = "too old for the server",
        [FATE_LEFT] = "still unsent at the end",
    };
    if (q->losses.dropped_stacks)
        cli_note("lost: %zu: " PYROSCOPE_DROPPED_REASON, q->losses.dropped_stacks);
    if (q->losses.shortened_stacks)
        cli_note("lost: %zu: " PYROSCOPE_SHORTENED_REASON, q->losses.shortened_stacks);
    size_t sent = q->fates[FATE_SENT], dropped = count_dropped(q);
    if (sent || dropped)
        cli_note("pushed %zu profile%s, and dropped %zu", sent, sent == 1 ? "" : "s", dropped);
    for (fate end = FATE_REFUSED; end < FATE_COUNT; end++) {
        if (q->fates[end])
            cli_warning("dropped %zu: %s", (size_t)q->fates[end], reasons[end]);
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

    if (queue->in_hand.push.body.data)
        settle(queue, &queue->in_hand, FATE_LEFT);
    while (queue->shrunk_count)
        settle(queue, &queue->shrunk[--queue->shrunk_count], FATE_LEFT);
    free(queue->shrunk);
    while (queue->count)
        drop_oldest(queue, FATE_LEFT);
    tell_fates(queue);
    bool ok = queue->fates[FATE_SENT] || !count_dropped(queue);
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
    return ok;
}
