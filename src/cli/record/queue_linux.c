// queue.h on Linux. The lock is never held over a request or a message.
#include "cli/record/queue.h"

#include "cli/base/memory.h"
#include "cli/base/message.h"
#include "cli/base/system.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MOST_WAITING = 512,
    MOST_BYTES = 16 << 20,
    LAST_TRIES = 4, // failures in a row, once it is time to finish
};

#define SECOND UINT64_C(1000000000)
#define FIRST_DELAY (SECOND / 4)
#define LONGEST_DELAY (30 * SECOND)
#define LONGEST_RETRY_AFTER_SECONDS 300
#define OLDEST (55 * 60 * SECOND) // the server refuses a profile that is an hour old
#define FINISH_PATIENCE (10 * SECOND)
#define WARNING_PERIOD (5 * 60 * SECOND)

typedef enum {
    FATE_SENT,
    FATE_REFUSED,
    FATE_CROWDED_OUT,
    FATE_TOO_OLD,
    FATE_LEFT,
    FATE_COUNT
} fate;

typedef struct {
    recording_bytes body;
    uint64_t made;
} request;

struct record_queue {
    record_http *http;
    pthread_t sender;
    _Atomic size_t fates[FATE_COUNT];
    _Atomic size_t too_large;
    _Atomic uint64_t deadline; // 0 until it is time to finish

    pthread_mutex_t lock;
    pthread_cond_t changed;
    request waiting[MOST_WAITING]; // a ring
    size_t first, count, bytes;

    // The sender's own.
    request in_hand;
    unsigned failures; // in a row
    uint64_t next_try, next_warning;
    uint64_t not_before; // as the server asked
    bool is_finishing, has_warned;
    record_http_answer last_failure;
};

static void settle(record_queue *q, request *r, fate end)
{
    q->fates[end]++;
    free((void *)r->body.data);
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
    q->first = (q->first + 1) % MOST_WAITING;
    q->count--;
    q->bytes -= r.body.size;
    return r;
}

static void drop_oldest(record_queue *q, fate end)
{
    request r = take_oldest(q);
    settle(q, &r, end);
}

void record_queue_add(record_queue *queue, recording_bytes body)
{
    pthread_mutex_lock(&queue->lock);
    while (queue->count == MOST_WAITING || (queue->count && queue->bytes + body.size > MOST_BYTES))
        drop_oldest(queue, FATE_CROWDED_OUT);
    queue->waiting[(queue->first + queue->count++) % MOST_WAITING] = (request){body, cli_now_ns()};
    queue->bytes += body.size;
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
        if (!q->in_hand.body.data && q->count)
            q->in_hand = take_oldest(q);
        bool has_work = q->in_hand.body.data != NULL;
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

static void send_one(record_queue *q)
{
    record_http_answer answer = record_http_post(q->http, q->in_hand.body, is_out_of_time, q);
    if (may_pass(answer.status)) {
        back_off(q, answer.retry_after);
        warn(q, &answer, "will try again");
        return;
    }
    q->failures = 0;
    if (answer.status == 413)
        q->too_large = q->in_hand.body.size;
    bool is_taken = answer.status / 100 == 2;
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
    record_queue *q = cli_alloc(sizeof *q);
    q->http = http;
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&q->changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&q->lock, NULL);

    if (cli_start_helper_thread(&q->sender, send_all, q))
        return q;
    free(q);
    return NULL;
}

size_t record_queue_take_too_large(record_queue *queue)
{
    return atomic_exchange(&queue->too_large, 0);
}

static void tell_fates(const record_queue *q)
{
    static const char *const reasons[FATE_COUNT] = {
        [FATE_REFUSED] = "refused by the server",
        [FATE_CROWDED_OUT] = "the queue was full",
        [FATE_TOO_OLD] = "too old for the server",
        [FATE_LEFT] = "still unsent at the end",
    };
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
    queue->deadline = cli_now_ns() + FINISH_PATIENCE;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    pthread_join(queue->sender, NULL);

    if (queue->in_hand.body.data)
        settle(queue, &queue->in_hand, FATE_LEFT);
    while (queue->count)
        drop_oldest(queue, FATE_LEFT);
    tell_fates(queue);
    bool ok = queue->fates[FATE_SENT] || !count_dropped(queue);
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
    return ok;
}
