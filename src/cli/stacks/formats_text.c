// Prints the findings, the groups of threads, the async chains, and last a line for each kind of
// thread that only waits, or is idle.
#include "cli/stacks/analysis.h"
#include "cli/stacks/findings.h"
#include "cli/stacks/formats.h"
#include "cli/stacks/phrases.h"
#include "cli/stacks/stack_text.h"
#include "cli/stacks/wrap.h"
#include "util/command/map.h"
#include "util/command/memory.h"
#include "util/command/str.h"
#include "util/command/units.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CHAINS = 30
};

static void write_group(FILE *out, const stacks_view *v, stacks_list group)
{
    const stacks_thread *first = &v->threads[*group.items];
    fputc('\n', out);
    stacks_write_count(out, group.count, "thread");
    fputs(": ", out);
    stacks_write_threads(out, v, group);
    stacks_write_routes(out, v, group);
    fputs("\n  ", out);
    stacks_write_activity(out, first);
    stacks_write_holders(out, v, group);
    fputc('\n', out);
    stacks_write_stack(out, v, stacks_skip_wait(v, first), first->site);
}

// It has no part in any request or wait of another thread's. Yet it may be why the program hangs,
// unless it sleeps or a fault has been found.
static bool is_bystander(const stacks_view *v, const stacks_thread *t)
{
    bool has_fault = v->deadlock_count || v->pool.is_starved || v->is_paused;
    return t->site && !t->is_idle && !stacks_is_running(t) && !stacks_waits_for_lock(t) &&
           !t->holder_count && !t->waiter_count && !t->is_busy_worker && !*t->route &&
           !(v->is_paused && t->is_cooperative) && (has_fault || t->wait == STACKS_WAIT_SLEEP);
}

// A wait reaches the program's code by other frames once the JIT has inlined some.
static uint64_t shown_key(const stacks_view *v, const stacks_thread *t)
{
    uint32_t from = t->wait != STACKS_WAIT_NONE && t->site && stacks_frame(v, t->site)->line
                        ? t->site
                        : t->stack;
    if (t->is_idle || is_bystander(v, t))
        return 0;
    return stacks_key_add(stacks_activity_key(v, t), stacks_shown_key(v, from, t->site));
}

// In the order of the view's groups.
static void write_groups(FILE *out, const stacks_view *v)
{
    size_t count = 0;
    stacks_list *lists = stacks_partition(v, shown_key, &count);
    index_map unwritten = {0};
    for (uint32_t i = 0; i < count; i++)
        map_set(&unwritten, shown_key(v, &v->threads[*lists[i].items]), i);
    for (const stacks_list *group = v->groups; group < v->groups + v->group_count; group++) {
        for (size_t i = 0; i < group->count; i++) {
            uint64_t key = shown_key(v, &v->threads[group->items[i]]);
            uint32_t list = map_get(&unwritten, key);
            if (list >= count)
                continue;
            write_group(out, v, lists[list]);
            map_set(&unwritten, key, (uint32_t)count);
        }
    }
    map_free(&unwritten);
    stacks_free_lists(lists, count);
}

static const char *describe_awaited(const char *type)
{
    static const char *const known[][2] = {
        {"System.Threading.Tasks.Task.DelayPromise", "Task.Delay"},
        {"System.Threading.Tasks.Task.WhenAllPromise", "Task.WhenAll"},
        {"System.Threading.SemaphoreSlim.TaskNode", "SemaphoreSlim.WaitAsync"},
        {"System.Net.Sockets.Socket.AwaitableSocketAsyncEventArgs", "a socket"},
        {"System.Threading.Channels.", "a channel"},
    };
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (str_starts_with(type, known[i][0]))
            return known[i][1];
    }
    return type;
}

static void write_chain(FILE *out, const stacks_view *v, const stacks_chain *c)
{
    fputc('\n', out);
    stacks_write_count(out, c->count, "async chain");
    if (strcmp(c->state, STACKS_QUEUED) == 0)
        fputs(" queued for a thread", out);
    else if (strcmp(c->state, STACKS_RUNNING) == 0)
        fputs(" awaiting a task that a thread runs", out);
    else if (*c->type)
        fprintf(out, " awaiting %s", describe_awaited(c->type));
    if (*c->route)
        fprintf(out, ", for %s", c->route);
    fputc('\n', out);
    stacks_write_stack(out, v, c->stack, c->site);
}

static uint64_t count_chains(const stacks_view *v, bool idle)
{
    uint64_t count = 0;
    for (size_t i = 0; i < v->chain_count; i++)
        count += v->chains[i].is_idle == idle ? v->chains[i].count : 0;
    return count;
}

static int by_count(const void *left, const void *right)
{
    const stacks_chain *a = left, *b = right;
    return a->count != b->count ? COMPARE(b->count, a->count) : COMPARE(a->stack, b->stack);
}

// Those that are not idle, and as one if they read alike. The caller frees them.
static stacks_chain *merge_chains(const stacks_view *v, size_t *count)
{
    stacks_chain *merged = memory_new(v->chain_count, sizeof *merged);
    index_map by_key = {0};
    for (const stacks_chain *c = v->chains; c < v->chains + v->chain_count && !c->is_idle; c++) {
        uint64_t key = stacks_key_add(stacks_shown_key(v, c->stack, c->site), (uintptr_t)c->route);
        key = stacks_key_add(stacks_key_add(key, (uintptr_t)c->state), (uintptr_t)c->type);
        uint32_t at = map_intern(&by_key, key, (uint32_t)*count);
        if (at == *count)
            merged[(*count)++] = *c;
        else
            merged[at].count += c->count;
    }
    map_free(&by_key);
    memory_sort(merged, *count, sizeof *merged, by_count);
    return merged;
}

static void write_chains(FILE *out, const stacks_view *v)
{
    if (v->counts == STACKS_COUNTS_INCOMPLETE)
        fprintf(out,
                "\nThe counts of async chains are incomplete: %u%% of the heap was searched.\n",
                v->searched_percent);
    if (v->counts == STACKS_COUNTS_ESTIMATED)
        fputs("\nThe counts of async chains are estimates: a collection may have moved some during "
              "the search.\n",
              out);
    if (v->counts == STACKS_COUNTS_ABSENT && !v->failure)
        fputs("\nAsync methods were not searched for.\n", out);
    size_t count = 0;
    stacks_chain *chains = merge_chains(v, &count);
    uint64_t rest = count_chains(v, false);
    for (size_t i = 0; i < count && i < MAX_CHAINS; i++) {
        write_chain(out, v, &chains[i]);
        rest -= chains[i].count;
    }
    free(chains);
    if (rest)
        fprintf(out, "\n%s more async chains are in --json.\n",
                units_format(UNIT_COUNT, rest).text);
}

static uint64_t bystander_key(const stacks_view *v, const stacks_thread *t)
{
    return is_bystander(v, t)
               ? stacks_key_add(stacks_activity_key(v, t), v->p->stacks[t->site].frame)
               : 0;
}

static void write_bystanders(FILE *out, const stacks_view *v)
{
    size_t count = 0;
    stacks_list *lists = stacks_partition(v, bystander_key, &count);
    for (size_t i = 0; i < count; i++) {
        const stacks_thread *first = &v->threads[*lists[i].items];
        fputs(i ? "  " : "\nAlso waiting:\n  ", out);
        stacks_write_threads(out, v, lists[i]);
        fputc(' ', out);
        stacks_write_place(out, v, first);
        fputs(", ", out);
        stacks_write_activity(out, first);
        if (first->wait == STACKS_WAIT_NONE)
            stacks_write_call(out, v, first);
        stacks_write_holders(out, v, lists[i]);
        fputc('\n', out);
    }
    stacks_free_lists(lists, count);
}

static const profile_function *telling_function(const stacks_view *v, const stacks_thread *t)
{
    return stacks_function(v, stacks_telling_frame(v, t));
}

static uint64_t idle_key(const stacks_view *v, const stacks_thread *t)
{
    if (!t->is_idle)
        return 0;
    const profile_function *f = telling_function(v, t);
    return f->kind == PROFILE_RUNTIME ? 1 : (uintptr_t)f;
}

static void write_idle(FILE *out, const stacks_view *v)
{
    uint64_t chains = count_chains(v, true);
    size_t count = 0;
    stacks_list *lists = stacks_partition(v, idle_key, &count);
    if (count || chains)
        fputs("\nIdle:\n", out);
    for (size_t i = 0; i < count; i++) {
        const stacks_thread *first = &v->threads[*lists[i].items];
        fputs("  ", out);
        stacks_write_threads(out, v, lists[i]);
        fputc(' ', out);
        if (telling_function(v, first)->kind == PROFILE_RUNTIME)
            fputs("in the runtime", out);
        else
            stacks_write_place(out, v, first);
        fputc('\n', out);
    }
    stacks_free_lists(lists, count);
    if (chains) {
        fputs("  ", out);
        stacks_write_count(out, chains, "async chain");
        fputs(" of .NET's own, with no request\n", out);
    }
}

static void write_heading(FILE *out, const stacks_view *v)
{
    const recording_process *process = &v->p->process;
    size_t running = 0, idle = 0;
    for (const stacks_thread *t = v->threads; t < v->threads + v->thread_count; t++) {
        running += stacks_is_running(t);
        idle += t->is_idle;
    }
    fprintf(out, "Process %d", v->pid);
    if (*process->runtime)
        fprintf(out, ", %s on .NET %s", process->command, process->runtime);
    fputc('\n', out);
    stacks_write_count(out, v->thread_count, "thread");
    fprintf(out, " (%zu running, %zu idle)", running, idle);
    if (v->counts != STACKS_COUNTS_ABSENT) {
        fputs(", ", out);
        stacks_write_count(out, count_chains(v, false), "async chain");
    }
    if (v->pool.queued)
        fprintf(out, ", %s queued for the pool", units_format(UNIT_COUNT, v->pool.queued).text);
    fputc('\n', out);
    if (v->failure)
        fprintf(out, "Incomplete: %s\nThreads with no stack are as /proc shows them.\n",
                v->failure);
}

static void write_all(FILE *out, const stacks_view *v)
{
    write_heading(out, v);
    stacks_write_findings(out, v);
    write_groups(out, v);
    write_chains(out, v);
    write_bystanders(out, v);
    write_idle(out, v);
    for (size_t i = 0; i < v->p->note_count; i++)
        fprintf(out, "%sNote: %s\n", i ? "" : "\n", v->p->notes[i].text);
}

void stacks_write_text(FILE *out, const stacks_view *v, size_t width)
{
    char *text = NULL;
    size_t size = 0;
    FILE *lines = open_memstream(&text, &size);
    write_all(lines ? lines : out, v);
    if (lines && fclose(lines) == 0)
        stacks_wrap(out, text, width);
    free(text);
}
