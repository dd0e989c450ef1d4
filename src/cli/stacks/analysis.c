// Judges each thread by the names of its frames.
#include "cli/stacks/analysis.h"

#include "cli/stacks/deadlocks.h"
#include "report/model/sites.h"
#include "util/command/map.h"
#include "util/command/memory.h"
#include "util/command/str.h"

#include <stdlib.h>
#include <string.h>

/// Whether a frame of `stack` that is newer than `above` has one of these prefixes.
static bool has_frame(const stacks_view *v, uint32_t stack, uint32_t above,
                      const char *const *prefixes)
{
    for (; stack && stack != above; stack = v->p->stacks[stack].parent) {
        if (str_starts_with_any(stacks_function(v, stack)->name, prefixes))
            return true;
    }
    return false;
}

// The library that called the oldest managed frame.
static uint32_t starting_library(const stacks_view *v, uint32_t stack)
{
    uint32_t caller = 0;
    for (; stack; stack = v->p->stacks[stack].parent) {
        if (stacks_function(v, stack)->kind == PROFILE_MANAGED)
            caller = v->p->stacks[stack].parent;
    }
    return caller ? stacks_function(v, caller)->mapping : PROFILE_NONE;
}

// Whether its newest managed frame has called the runtime. In a single-file program, that is in one
// file with the native code that the framework's Interop methods call.
static bool is_in_runtime(const stacks_view *v, const stacks_thread *t)
{
    uint32_t starter = starting_library(v, t->own_stack), i = t->stack;
    bool is_in_starter = false;
    for (; i && stacks_function(v, i)->kind != PROFILE_MANAGED; i = v->p->stacks[i].parent) {
        const profile_function *function = stacks_function(v, i);
        if (function->mapping == PROFILE_NONE)
            continue;
        if (function->kind == PROFILE_RUNTIME)
            return true;
        is_in_starter |= function->mapping == starter;
    }
    return is_in_starter && i && !str_starts_with(stacks_function(v, i)->name, "Interop.");
}

static bool waits_for_host(const stacks_view *v, uint32_t stack, uint32_t site)
{
    static const char *const hosts[] = {
        "Microsoft.Extensions.Hosting.HostingAbstractionsHostExtensions.",
        "Microsoft.AspNetCore.Builder.WebApplication.Run",
        "Microsoft.AspNetCore.Hosting.WebHostExtensions.", NULL};
    return has_frame(v, stack, site, hosts);
}

// An async Main is among the chains.
static bool is_idle(const stacks_view *v, const stacks_thread *t)
{
    if (!t->stack || stacks_is_running(t) || stacks_waits_for_lock(t) || t->waiter_count ||
        t->is_busy_worker || (v->is_paused && t->is_cooperative) || t->waits_for_deadlock)
        return false;
    if (!t->site)
        return true;
    return t->wait == STACKS_WAIT_TASK &&
           (strstr(stacks_function(v, t->site)->raw_name, ".<Main>(") ||
            waits_for_host(v, t->stack, t->site));
}

// A wait in the runtime is for a collection or the JIT, unless it is a sleep with no frame.
static void judge_thread(const stacks_view *v, stacks_thread *t)
{
    static const char *const dispatch[] = {"System.Threading.ThreadPoolWorkQueue.Dispatch", NULL};
    t->is_busy_worker = t->stack ? has_frame(v, t->own_stack, 0, dispatch)
                                 : stacks_is_running(t) && strcmp(t->name, ".NET TP Worker") == 0;
    t->is_blocked_worker = t->is_busy_worker && !stacks_is_running(t) &&
                           (t->wait != STACKS_WAIT_NONE || t->has_timeout || !is_in_runtime(v, t));
    t->blocks_pause = v->is_paused && t->is_cooperative && !is_in_runtime(v, t);
    t->is_idle = is_idle(v, t);
}

// With a running worker for each core, more threads would not shorten the queue.
static void judge_pool(stacks_view *v)
{
    size_t running = 0;
    for (const stacks_thread *t = v->threads; t < v->threads + v->thread_count; t++) {
        v->pool.busy += t->is_busy_worker;
        v->pool.blocked += t->is_blocked_worker;
        running += t->is_busy_worker && stacks_is_running(t);
    }
    v->pool.is_starved = v->pool.has_backlog && !v->is_paused && v->pool.blocked &&
                         4 * v->pool.blocked >= 3 * v->pool.busy &&
                         running < v->p->process.cpu_count;
}

uint64_t stacks_key_add(uint64_t key, uint64_t part)
{
    return map_hash(map_hash(key) + part) | 1;
}

static int by_length(const void *left, const void *right)
{
    const stacks_list *a = left, *b = right;
    return a->count != b->count ? COMPARE(b->count, a->count) : COMPARE(*a->items, *b->items);
}

stacks_list *stacks_partition(const stacks_view *v, stacks_key *key, size_t *count)
{
    stacks_list *lists = NULL;
    index_map by_key = {0};
    *count = 0;
    for (uint32_t i = 0; i < v->thread_count; i++) {
        uint64_t its = key(v, &v->threads[i]);
        if (!its)
            continue;
        uint32_t at = map_intern(&by_key, its, (uint32_t)*count);
        if (at == *count)
            APPEND(lists, *count, (stacks_list){0});
        APPEND(lists[at].items, lists[at].count, i);
    }
    map_free(&by_key);
    memory_sort(lists, *count, sizeof *lists, by_length);
    return lists;
}

void stacks_free_lists(stacks_list *lists, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(lists[i].items);
    free(lists);
}

typedef enum {
    RANK_AT_FAULT,
    RANK_HOLDER,
    RANK_OWN_CODE,
    RANK_OTHER,
    RANK_IDLE,
    RANK_COUNT
} rank;

static rank rank_of(const stacks_view *v, const stacks_thread *t)
{
    if (t->is_in_deadlock || t->blocks_pause || t->holder_has_exited ||
        (v->pool.is_starved && t->is_blocked_worker))
        return RANK_AT_FAULT;
    if (t->is_idle)
        return RANK_IDLE;
    if (t->waiter_count)
        return RANK_HOLDER;
    return t->site && stacks_frame(v, t->site)->line ? RANK_OWN_CODE : RANK_OTHER;
}

// Equal texts have one address.
uint64_t stacks_activity_key(const stacks_view *v, const stacks_thread *t)
{
    const uint64_t parts[] = {t->wait,        (uintptr_t)t->type,   (uint64_t)*t->state,
                              t->has_timeout, (uintptr_t)t->kernel, t->holder_has_exited,
                              rank_of(v, t)};
    uint64_t key = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        key = stacks_key_add(key, parts[i]);
    return key;
}

static uint64_t group_key(const stacks_view *v, const stacks_thread *t)
{
    return stacks_key_add(stacks_activity_key(v, t), t->stack);
}

static void group_threads(stacks_view *v)
{
    size_t count = 0;
    stacks_list *lists = stacks_partition(v, group_key, &count);
    for (rank wanted = 0; wanted < RANK_COUNT; wanted++) {
        for (const stacks_list *list = lists; list < lists + count; list++) {
            if (rank_of(v, &v->threads[*list->items]) != wanted)
                continue;
            for (size_t i = 0; i < list->count; i++)
                v->threads[list->items[i]].group = (uint32_t)v->group_count;
            APPEND(v->groups, v->group_count, *list);
        }
    }
    free(lists);
}

static int by_kind(const void *left, const void *right)
{
    const stacks_chain *a = left, *b = right;
    int order = COMPARE(a->stack, b->stack);
    order = order ? order : strcmp(a->route, b->route);
    order = order ? order : strcmp(a->state, b->state);
    return order ? order : strcmp(a->type, b->type);
}

static int by_interest(const void *left, const void *right)
{
    const stacks_chain *a = left, *b = right;
    if (a->is_idle != b->is_idle)
        return COMPARE(a->is_idle, b->is_idle);
    return a->count != b->count ? COMPARE(b->count, a->count) : by_kind(a, b);
}

// Chains that the agent told apart may read alike, as those of a generic method do.
static void order_chains(stacks_view *v)
{
    memory_sort(v->chains, v->chain_count, sizeof *v->chains, by_kind);
    size_t count = 0;
    for (size_t i = 0; i < v->chain_count; i++) {
        if (count && by_kind(&v->chains[count - 1], &v->chains[i]) == 0)
            v->chains[count - 1].count += v->chains[i].count;
        else
            v->chains[count++] = v->chains[i];
    }
    v->chain_count = count;
    memory_sort(v->chains, v->chain_count, sizeof *v->chains, by_interest);
}

static uint32_t own_site(const stacks_view *v, const uint32_t *sites, uint32_t stack)
{
    return stack && sites[stack] && sites_is_own(stacks_function(v, sites[stack])) ? sites[stack]
                                                                                   : 0;
}

// The holder of a ReaderWriterLockSlim may indeed wait for it, to upgrade.
static void drop_former_holder(const stacks_view *v, stacks_thread *t)
{
    const stacks_thread *holder = t->holder_count ? &v->threads[*t->holders] : NULL;
    t->has_lost_holder = holder && stacks_waits_for_lock(t) && t->wait != STACKS_WAIT_WRITE_LOCK &&
                         t->lock && holder->wait == t->wait && holder->lock == t->lock;
    if (t->has_lost_holder)
        t->holder_count = 0;
}

// The runtime has the same kind of lock for a method that is being compiled.
static void drop_wait_for_compiler(const stacks_view *v, stacks_thread *t)
{
    if (t->wait != STACKS_WAIT_STATIC_CONSTRUCTOR)
        return;
    uint32_t i = t->holder_count ? v->threads[*t->holders].own_stack : 0;
    while (i && !strstr(stacks_function(v, i)->raw_name, "..cctor("))
        i = v->p->stacks[i].parent;
    if (!i) {
        t->wait = STACKS_WAIT_NONE;
        t->holder_count = 0;
    }
}

void stacks_analyse(stacks_view *v)
{
    uint32_t *sites = sites_by_stack(v->p);
    stacks_thread *end = v->threads + v->thread_count;
    for (stacks_thread *t = v->threads; t < end; t++) {
        t->site = own_site(v, sites, t->stack);
        drop_wait_for_compiler(v, t);
        drop_former_holder(v, t);
        for (size_t i = 0; i < t->holder_count; i++)
            v->threads[t->holders[i]].waiter_count++;
    }
    for (stacks_chain *c = v->chains; c < v->chains + v->chain_count; c++) {
        c->site = own_site(v, sites, c->stack);
        c->is_idle = (!c->site && !*c->route) || waits_for_host(v, c->stack, c->site);
    }
    free(sites);
    stacks_find_deadlocks(v);
    for (stacks_thread *t = v->threads; t < end; t++)
        judge_thread(v, t);
    judge_pool(v);
    group_threads(v);
    order_chains(v);
}
