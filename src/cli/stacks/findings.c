// Words deadlocks, a paused runtime, starvation and held locks.
#include "cli/stacks/findings.h"

#include "cli/stacks/analysis.h"
#include "cli/stacks/phrases.h"
#include "util/command/units.h"

#include <string.h>

enum {
    MAX_FINDINGS = 3, // of one kind
    MAX_CYCLE_THREADS = 6,
};

static void write_rest(FILE *out, size_t count, size_t limit, const char *noun)
{
    if (count <= limit)
        return;
    fputs("  and ", out);
    stacks_write_count(out, count - limit, noun);
    fputs(", below\n", out);
}

static void write_thread_and_place(FILE *out, const stacks_view *v, const stacks_thread *t)
{
    fputs("thread ", out);
    stacks_write_thread(out, t);
    fputc(' ', out);
    stacks_write_place(out, v, t);
    if (*t->route)
        fprintf(out, ", for %s", t->route);
}

static void write_deadlock(FILE *out, const stacks_view *v, const stacks_deadlock *d)
{
    fprintf(out, "\nDeadlock of %zu threads%s", d->threads.count,
            d->has_timeout ? ", until a wait times out" : "");
    if (d->behind)
        fprintf(out, ", with %s more waiting behind it", units_format(UNIT_COUNT, d->behind).text);
    fputs(":\n", out);
    for (size_t i = 0; i < d->threads.count && i < MAX_CYCLE_THREADS; i++) {
        const stacks_thread *t = &v->threads[d->threads.items[i]];
        fputs("  ", out);
        write_thread_and_place(out, v, t);
        fputs("\n    ", out);
        stacks_write_activity(out, t);
        stacks_write_holders(out, v, (stacks_list){&d->threads.items[i], 1});
        fputc('\n', out);
    }
    write_rest(out, d->threads.count, MAX_CYCLE_THREADS, "more thread");
}

// A thread that collects is in the same mode as one that the runtime waits for.
static void write_pause(FILE *out, const stacks_view *v)
{
    const stacks_thread *end = v->threads + v->thread_count;
    bool is_stuck = false;
    for (const stacks_thread *t = v->threads; t < end; t++)
        is_stuck |= t->blocks_pause;
    fputs(is_stuck ? "\nThe runtime is stuck in a suspension, as for a collection. It has stopped "
                     "all managed code, and waits for a thread that does not reach a safe point:\n"
                   : "\nThe runtime was suspended throughout, as by a long collection. Run this "
                     "again to see if that ends.\n",
          out);
    size_t count = 0;
    for (const stacks_thread *t = v->threads; t < end; t++) {
        if (!(is_stuck ? t->blocks_pause : t->is_cooperative) || count++ >= MAX_FINDINGS)
            continue;
        fputs("  ", out);
        write_thread_and_place(out, v, t);
        fputs("\n    ", out);
        stacks_write_activity(out, t);
        if (!is_stuck)
            fputs(" in the runtime, which is collecting on it or waiting for it", out);
        else
            stacks_write_call(out, v, t);
        fputc('\n', out);
    }
    write_rest(out, count, MAX_FINDINGS, "more thread");
}

static uint64_t place_key(const stacks_view *v, const stacks_thread *t)
{
    uint32_t stack = stacks_telling_frame(v, t);
    return stacks_key_add(stack ? v->p->stacks[stack].frame : PROFILE_NONE, t->wait);
}

static uint64_t blocked_worker_key(const stacks_view *v, const stacks_thread *t)
{
    return t->is_blocked_worker ? place_key(v, t) : 0;
}

static void write_waiters(FILE *out, const stacks_view *v, stacks_list list)
{
    const stacks_thread *first = &v->threads[*list.items];
    fputs("  ", out);
    stacks_write_count(out, list.count, "thread");
    fputc(' ', out);
    stacks_write_place(out, v, first);
    stacks_write_routes(out, v, list);
    fputs("\n    ", out);
    stacks_write_activity(out, first);
}

static void write_starvation(FILE *out, const stacks_view *v)
{
    fprintf(out, "\nThread-pool starvation: %zu of %zu busy workers blocked, and ", v->pool.blocked,
            v->pool.busy);
    stacks_write_count(out, v->pool.queued, "item");
    fputs(" queued:\n", out);
    size_t count = 0;
    stacks_list *lists = stacks_partition(v, blocked_worker_key, &count);
    for (size_t i = 0; i < count && i < MAX_FINDINGS; i++) {
        write_waiters(out, v, lists[i]);
        fputc('\n', out);
    }
    write_rest(out, count, MAX_FINDINGS, "more place");
    stacks_free_lists(lists, count);
}

static uint64_t lock_key(const stacks_view *v, const stacks_thread *t)
{
    return stacks_key_add(place_key(v, t), t->lock);
}

static uint64_t abandoned_key(const stacks_view *v, const stacks_thread *t)
{
    return t->holder_has_exited ? lock_key(v, t) : 0;
}

static uint64_t held_key(const stacks_view *v, const stacks_thread *t)
{
    bool is_held =
        (t->holder_count || t->readers || t->has_lost_holder) && stacks_waits_for_lock(t);
    return is_held && !t->waits_for_deadlock ? lock_key(v, t) : 0;
}

static uint64_t context_key(const stacks_view *v, const stacks_thread *t)
{
    bool may_block_its_task = t->wait == STACKS_WAIT_TASK && *t->type &&
                              strcmp(t->type, "System.Threading.SynchronizationContext") != 0 &&
                              !t->holder_count && !t->has_timeout;
    return may_block_its_task ? place_key(v, t) : 0;
}

// How many threads a context has, and what was posted to it, only its own code knows.
static bool has_chain_queued_outside_pool(const stacks_view *v)
{
    for (size_t i = 0; i < v->chain_count && !v->pool.has_backlog && !v->is_paused; i++) {
        if (!v->chains[i].is_idle && strcmp(v->chains[i].state, STACKS_QUEUED) == 0)
            return true;
    }
    return false;
}

static void write_locks(FILE *out, const stacks_view *v, stacks_key *key, const char *title)
{
    size_t count = 0;
    stacks_list *lists = stacks_partition(v, key, &count);
    if (count)
        fprintf(out, "\n%s:\n", title);
    for (size_t i = 0; i < count && i < MAX_FINDINGS; i++) {
        uint32_t *waiter = lists[i].items;
        while (waiter + 1 < lists[i].items + lists[i].count && !v->threads[*waiter].holder_count)
            waiter++;
        write_waiters(out, v, lists[i]);
        stacks_write_holders(out, v, (stacks_list){waiter, 1});
        if (v->threads[*waiter].holder_count) {
            const stacks_thread *holder = &v->threads[*v->threads[*waiter].holders];
            fputs(",\n    which is ", out);
            stacks_write_activity(out, holder);
            fputc(' ', out);
            stacks_write_place(out, v, holder);
        }
        fputc('\n', out);
    }
    write_rest(out, count, MAX_FINDINGS, "more place");
    stacks_free_lists(lists, count);
}

void stacks_write_findings(FILE *out, const stacks_view *v)
{
    for (size_t i = 0; i < v->deadlock_count && i < MAX_FINDINGS; i++)
        write_deadlock(out, v, &v->deadlocks[i]);
    write_rest(out, v->deadlock_count, MAX_FINDINGS, "more deadlock");
    if (has_chain_queued_outside_pool(v))
        write_locks(out, v, context_key,
                    "Probable deadlock: an async method is queued, and may need a thread that "
                    "blocks on a Task");
    if (v->is_paused)
        write_pause(out, v);
    write_locks(out, v, abandoned_key, "Locks that will never be released");
    if (v->pool.is_starved)
        write_starvation(out, v);
    write_locks(out, v, held_key, "Locks that threads wait for");
}
