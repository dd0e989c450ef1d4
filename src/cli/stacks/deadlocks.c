// Searches the graph of who waits for whom, with more of its edges each time.
#include "cli/stacks/deadlocks.h"

#include "cli/stacks/cycles.h"
#include "util/command/memory.h"

#include <stdlib.h>

typedef enum {
    ENDLESS_WAITS,
    CONFIRMED_WAITS,
    ALL_WAITS,
} edge_choice;

static bool counts(const stacks_thread *t, edge_choice choice)
{
    return !t->is_in_deadlock &&
           (choice == ALL_WAITS ||
            (t->is_confirmed && (choice == CONFIRMED_WAITS || !t->has_timeout)));
}

// Among all waits, a thread in a deadlock is a cycle by itself.
static graph_node *search(const stacks_view *v, edge_choice choice)
{
    graph_edge *edges = NULL;
    size_t count = 0;
    for (uint32_t i = 0; i < v->thread_count; i++) {
        const stacks_thread *t = &v->threads[i];
        if (t->is_in_deadlock && choice == ALL_WAITS)
            APPEND(edges, count, (graph_edge){i, i});
        for (size_t k = 0; counts(t, choice) && k < t->holder_count; k++)
            APPEND(edges, count, (graph_edge){i, t->holders[k]});
    }
    graph_node *nodes = cycles_find(v->thread_count, edges, count);
    free(edges);
    return nodes;
}

static void add_cycles(stacks_view *v, edge_choice choice)
{
    graph_node *nodes = search(v, choice);
    for (uint32_t first = 0; first < v->thread_count; first++) {
        if (!nodes[first].is_in_cycle || v->threads[first].is_in_deadlock)
            continue;
        stacks_deadlock found = {0};
        for (uint32_t i = first; !v->threads[i].is_in_deadlock; i = nodes[i].next) {
            v->threads[i].is_in_deadlock = true;
            found.has_timeout |= v->threads[i].has_timeout;
            APPEND(found.threads.items, found.threads.count, i);
        }
        APPEND(v->deadlocks, v->deadlock_count, found);
    }
    free(nodes);
}

static void count_behind(stacks_view *v)
{
    graph_node *nodes = search(v, ALL_WAITS);
    stacks_deadlock **deadlocks = memory_new(v->thread_count + 1, sizeof(void *)); // by cycle
    for (stacks_deadlock *d = v->deadlocks; d < v->deadlocks + v->deadlock_count; d++) {
        for (size_t i = 0; i < d->threads.count; i++)
            deadlocks[nodes[d->threads.items[i]].cycle] = d;
    }
    for (size_t i = 0; i < v->thread_count; i++) {
        stacks_deadlock *d = deadlocks[nodes[i].cycle];
        v->threads[i].waits_for_deadlock = d != NULL;
        if (d && !v->threads[i].is_in_deadlock)
            d->behind++;
    }
    free((void *)deadlocks);
    free(nodes);
}

static int by_harm(const void *left, const void *right)
{
    const stacks_deadlock *a = left, *b = right;
    if (a->has_timeout != b->has_timeout)
        return COMPARE(a->has_timeout, b->has_timeout);
    return a->behind != b->behind ? COMPARE(b->behind, a->behind)
                                  : COMPARE(*a->threads.items, *b->threads.items);
}

void stacks_find_deadlocks(stacks_view *v)
{
    add_cycles(v, ENDLESS_WAITS);
    add_cycles(v, CONFIRMED_WAITS);
    count_behind(v);
    memory_sort(v->deadlocks, v->deadlock_count, sizeof *v->deadlocks, by_harm);
}
