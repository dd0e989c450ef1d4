// Loads the agent's recording as a profile, and reads the labels of its samples.
#include "cli/stacks/view.h"

#include "recording/reader.h"
#include "report/load/load.h"
#include "util/command/map.h"
#include "util/command/memory.h"

#include <stdlib.h>
#include <string.h>

static const char *text_of(const profile *p, const profile_sample *sample, const char *key)
{
    const char *text = profile_find_label(p, &p->label_sets[sample->labels], key);
    return text ? text : "";
}

static uint64_t number_of(const profile *p, const profile_sample *sample, const char *key)
{
    return strtoull(text_of(p, sample, key), NULL, 10);
}

static stacks_wait_kind wait_named(const char *name)
{
    stacks_wait_kind kind = STACKS_WAIT_KIND_COUNT - 1;
    while (kind != STACKS_WAIT_NONE && strcmp(stacks_wait_name(kind), name) != 0)
        kind--;
    return kind;
}

// A sample with no stack is given one frame, which is unknown.
static uint32_t stack_or_none(const profile *p, uint32_t stack)
{
    bool is_none =
        !p->stacks[stack].parent && p->functions[profile_leaf(p, stack)].kind == PROFILE_UNKNOWN;
    return is_none ? 0 : stack;
}

static stacks_thread read_thread(const profile *p, const profile_sample *sample)
{
    const profile_thread *thread = &p->threads[profile_thread_of(p, sample)];
    bool is_running = strcmp(text_of(p, sample, STACKS_STATE), STACKS_RUNNING) == 0;
    return (stacks_thread){
        .id = thread->tid,
        .name = thread->name,
        .state = is_running ? STACKS_RUNNING : STACKS_WAITING,
        .route = text_of(p, sample, RECORDING_LABEL_ROUTE),
        .kernel = "",
        .stack = stack_or_none(p, sample->stack),
        .own_stack = sample->other_stack ? sample->other_stack : sample->stack,
        .is_cooperative = number_of(p, sample, STACKS_COOPERATIVE),
        .wait = wait_named(text_of(p, sample, STACKS_WAIT)),
        .type = text_of(p, sample, STACKS_TYPE),
        .lock = number_of(p, sample, STACKS_LOCK),
        .readers = (uint32_t)number_of(p, sample, STACKS_READERS),
        .has_timeout = number_of(p, sample, STACKS_TIMEOUT),
        .holder_has_exited = number_of(p, sample, STACKS_EXITED),
    };
}

static void add_holder(stacks_view *v, uint32_t waiter, uint32_t holder)
{
    if (waiter == MAP_ABSENT || holder == MAP_ABSENT || waiter == holder)
        return;
    stacks_thread *t = &v->threads[waiter];
    if (!t->holder_count || t->holders[t->holder_count - 1] != holder)
        APPEND(t->holders, t->holder_count, holder);
}

// `samples` has the index of each thread's last sample.
static void link_threads(stacks_view *v, const index_map *by_id, const uint32_t *samples)
{
    const profile *p = v->p;
    index_map task_waiters = {0};
    for (uint32_t i = 0; i < v->thread_count; i++) {
        if (v->threads[i].wait == STACKS_WAIT_TASK && v->threads[i].lock)
            map_set(&task_waiters, v->threads[i].lock, i);
    }
    for (uint32_t i = 0; i < v->thread_count; i++) {
        const profile_sample *sample = &p->events[RECORDING_EVENT_CPU].samples[samples[i]];
        const profile_label_set *set = &p->label_sets[sample->labels];
        uint64_t holder = number_of(p, sample, STACKS_HOLDER);
        if (holder)
            add_holder(v, i, map_get(by_id, holder));
        for (size_t k = 1; k < set->count; k++) {
            profile_label label = profile_label_at(p, set, k);
            if (strcmp(label.key, STACKS_AWAITED_BY) == 0)
                add_holder(v, map_get(&task_waiters, strtoull(label.text, NULL, 10)), i);
        }
    }
    map_free(&task_waiters);
}

static void read_threads(stacks_view *v, index_map *by_id)
{
    const profile_event *e = &v->p->events[RECORDING_EVENT_CPU];
    uint32_t *samples = memory_new(e->sample_count, sizeof *samples);
    v->threads = memory_new(e->sample_count, sizeof *v->threads);
    for (uint32_t i = 0; i < e->sample_count; i++) {
        stacks_thread thread = read_thread(v->p, &e->samples[i]);
        uint32_t index = map_intern(by_id, thread.id, (uint32_t)v->thread_count);
        v->thread_count += index == v->thread_count;
        v->threads[index] = thread;
        samples[index] = i;
    }
    link_threads(v, by_id, samples);
    free(samples);
}

static bool has_fact(const stacks_view *v, const char *key, uint64_t *number)
{
    const profile_event *e = &v->p->events[RECORDING_EVENT_LOCK];
    for (size_t i = 0; i < e->sample_count; i++) {
        if (*text_of(v->p, &e->samples[i], key)) {
            *number = number_of(v->p, &e->samples[i], key);
            return true;
        }
    }
    return false;
}

static bool is_set(const stacks_view *v, const char *key)
{
    uint64_t number = 0;
    return has_fact(v, key, &number) && number;
}

// A holder may seem to have exited just as it has let go.
static void read_confirmations(stacks_view *v, const index_map *by_id)
{
    const profile_event *e = &v->p->events[RECORDING_EVENT_LOCK];
    for (size_t i = 0; i < e->sample_count; i++) {
        uint32_t id = v->p->threads[profile_thread_of(v->p, &e->samples[i])].tid;
        uint32_t index = id ? map_get(by_id, id) : MAP_ABSENT;
        if (index != MAP_ABSENT)
            v->threads[index].is_confirmed = true;
    }
    for (size_t i = 0; i < v->thread_count; i++)
        v->threads[i].holder_has_exited &= v->threads[i].is_confirmed;
}

static void read_chains(stacks_view *v)
{
    const profile_event *e = &v->p->events[RECORDING_EVENT_AWAIT];
    for (const profile_sample *s = e->samples; s < e->samples + e->sample_count; s++)
        APPEND(v->chains, v->chain_count,
               (stacks_chain){.stack = s->stack,
                              .state = text_of(v->p, s, STACKS_STATE),
                              .route = text_of(v->p, s, RECORDING_LABEL_ROUTE),
                              .type = text_of(v->p, s, STACKS_TYPE),
                              .count = s->count});
    uint64_t searched = 0;
    if (!has_fact(v, STACKS_SEARCHED, &searched))
        return;
    v->searched_percent = searched < 100 ? (unsigned)searched : 100;
    v->counts = searched < 100                            ? STACKS_COUNTS_INCOMPLETE
                : v->is_paused || is_set(v, STACKS_MOVED) ? STACKS_COUNTS_ESTIMATED
                                                          : STACKS_COUNTS_EXACT;
}

stacks_view stacks_view_read(byte_range recording, int pid)
{
    const profile_options options = {
        .interactive = true, .site_lines = true, .find_lines = true, .offline = true};
    bool is_readable = recording_identify(recording.data, recording.size) == RECORDING_READABLE;
    stacks_view v = {is_readable ? profile_from_bytes(recording, "", &options) : profile_new(""),
                     .pid = pid};
    index_map by_id = {0};
    read_threads(&v, &by_id);
    read_confirmations(&v, &by_id);
    map_free(&by_id);
    v.has_all_threads = is_set(&v, STACKS_ALL_THREADS);
    v.is_paused = is_set(&v, STACKS_PAUSED);
    v.pool.is_known = has_fact(&v, STACKS_POOL_THREADS, &v.pool.threads) &&
                      has_fact(&v, STACKS_POOL_QUEUED, &v.pool.queued);
    v.pool.has_backlog = is_set(&v, STACKS_POOL_BACKLOG);
    read_chains(&v);
    return v;
}

void stacks_view_free(stacks_view *v)
{
    for (size_t i = 0; i < v->thread_count; i++)
        free(v->threads[i].holders);
    for (size_t i = 0; i < v->deadlock_count; i++)
        free(v->deadlocks[i].threads.items);
    for (size_t i = 0; i < v->group_count; i++)
        free(v->groups[i].items);
    free(v->threads);
    free(v->deadlocks);
    free(v->groups);
    free(v->chains);
    profile_free(v->p);
}
