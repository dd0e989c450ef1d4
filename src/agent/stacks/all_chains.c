// A chain is counted at its innermost method, from which no step leads down to another. A method
// that awaits others through a task of another kind, as by WhenAll, counts only as their awaiter.
#include "agent/stacks/all_chains.h"

#include "agent/async/logical_stack.h"
#include "agent/awaits/piece.h"
#include "agent/awaits/ranges.h"
#include "agent/awaits/task_classes.h"
#include "agent/base/os.h"
#include "agent/heap/epoch.h"
#include "agent/requests/request_labels.h"
#include "agent/sampling/arena.h"
#include "agent/stacks/facts.h"
#include "agent/stacks/named_objects.h"
#include "agent/stacks/pauses.h"
#include "util/hash_map.h"

#define MAX_TIME (2 * OS_SECOND)
#define MAX_TIME_TO_REPEAT (100 * OS_MILLISECOND) // a search that a collection has spoilt

enum {
    MAX_CHAINS = 1 << 18,
    MAX_READINGS = 16, // of a chain, each of which may meet a new class
    MAX_STEPS_DOWN = 64,
    PIECES_PER_CHECK = 64,
};

typedef struct {
    uintptr_t innermost;
    uint32_t stack, labels;
} found_chain;

typedef struct {
    pending_reader reader;
    recording_writer *writer;
    uint32_t epoch;
    uint64_t deadline;
    hash_map awaiters; // of other chains, by address
    generation_ranges ranges;
    memory_piece piece;
    async_chain climbed;
    recording_frame frames[ASYNC_MAX_LINKS + 1];
    size_t count;
    found_chain chains[MAX_CHAINS];
} search_state;

static bool is_found_by_search(const pending_task *task)
{
    return task->kind == HEAP_BOX || task->kind == HEAP_RUNTIME_TASK;
}

// False if the chain counts elsewhere. Otherwise the state of `task` is that of what it awaits.
static bool find_innermost(const pending_reader *r, pending_task *task)
{
    for (size_t steps = 0; steps < MAX_STEPS_DOWN; steps++) {
        pending_task below = *task;
        if (!pending_step_down(r, &below) || below.kind == HEAP_TASK) {
            bool is_running = task->state == PENDING_RUNNING;
            task->state = below.state;
            return !is_running;
        }
        if (is_found_by_search(&below))
            return false;
        *task = below;
    }
    return false;
}

static uint32_t intern_facts(search_state *state, const pending_task *task)
{
    cameo_scope *s = state->reader.scope;
    char labels[RECORDING_LABELS_SIZE];
    for (size_t i = 0; i == 0 || (i < MAX_READINGS && heap_learn_queued(s)); i++)
        request_labels_of_chain(state->epoch, &state->climbed, labels);
    facts f = {0};
    named_object awaited;
    facts_add_route(&f, labels);
    facts_add_text(&f, STACKS_TYPE,
                   named_object_read(s, task->awaited, &awaited) ? awaited.type : NULL);
    facts_add_text(&f, STACKS_STATE,
                   task->state == PENDING_QUEUED    ? STACKS_QUEUED
                   : task->state == PENDING_RUNNING ? STACKS_RUNNING
                                                    : STACKS_SUSPENDED);
    return recording_intern_string(state->writer, f.labels);
}

static void consider(search_state *state, uintptr_t address)
{
    const pending_reader *r = &state->reader;
    async_chain *chain = &state->climbed;
    pending_task task;
    heap_object object;
    if (!pending_read(r, address, &task) || !is_found_by_search(&task) ||
        !pending_is_current(r, &task))
        return;
    // A running method is on its thread's stack, but it too keeps its awaiters from counting.
    bool counts = find_innermost(r, &task);
    if ((!counts && task.state != PENDING_RUNNING) || !heap_object_read(task.address, &object))
        return;
    for (size_t i = 0; i == 0 || (i < MAX_READINGS && heap_learn_queued(r->scope)); i++) {
        async_chain_clear(chain);
        async_chain_climb(chain, &object);
    }
    if (!chain->link_count || !heap_epoch_holds(state->epoch))
        return;
    for (const async_link *link = chain->links; link < chain->links + chain->link_count; link++) {
        if (link->is_indirect && state->awaiters.count < MAX_CHAINS)
            hash_map_set(&state->awaiters, link->object, true);
    }
    if (counts && state->count < MAX_CHAINS)
        state->chains[state->count++] = (found_chain){
            chain->links[0].object,
            logical_stack_intern_suspended(r->scope, state->writer, chain, state->frames),
            intern_facts(state, &task)};
}

// Searches it again if objects moved meanwhile. False when there is no time or room left.
static bool search_piece(search_state *state, uintptr_t start, uintptr_t end)
{
    size_t before = state->count;
    do {
        state->count = before;
        state->epoch = pauses_wait_for_heap(state->deadline);
        if (os_monotonic_time() >= state->deadline)
            return false;
        state->reader.copy = piece_copy(&state->piece, start, end, heap_learn_task_flags());
        for (uintptr_t address;
             heap_epoch_holds(state->epoch) && (address = piece_next_task(&state->piece)) != 0;)
            consider(state, address);
    } while (!heap_epoch_holds(state->epoch));
    return state->count < MAX_CHAINS;
}

// Returns how many hundredths of the memory it searched.
static unsigned search(search_state *state, bool (*must_stop)(void))
{
    state->count = 0;
    hash_map_clear(&state->awaiters);
    ranges_read(state->reader.scope, false, &state->ranges);
    const generation_range *first = state->ranges.items, *last = first + state->ranges.count;
    uint64_t total = 0, searched = 0;
    for (const generation_range *range = first; range < last; range++)
        total += range->end - range->start;
    for (const generation_range *range = first; range < last; range++) {
        for (uintptr_t start = range->start, end; start < range->end; start = end) {
            end = range->end - start > PIECE_SIZE ? start + PIECE_SIZE : range->end;
            if ((start / PIECE_SIZE % PIECES_PER_CHECK == 0 && must_stop()) ||
                !search_piece(state, start, end))
                return (unsigned)(100 * searched / total);
            searched += end - start;
        }
    }
    return 100;
}

static int by_kind(const void *left, const void *right)
{
    const found_chain *a = left, *b = right;
    return a->stack != b->stack ? (a->stack > b->stack) - (a->stack < b->stack)
                                : (a->labels > b->labels) - (a->labels < b->labels);
}

static void write_chains(search_state *state)
{
    qsort(state->chains, state->count, sizeof *state->chains, by_kind);
    uint64_t count = 0;
    for (const found_chain *c = state->chains, *end = c + state->count; c < end; c++) {
        count += !hash_map_get(&state->awaiters, c->innermost);
        if (!count || (c + 1 < end && by_kind(c, c + 1) == 0))
            continue;
        recording_write(state->writer,
                        &(recording_sample){RECORDING_EVENT_AWAIT, .stack = c->stack, .value = 1,
                                            .count = count, .labels = c->labels});
        count = 0;
    }
}

bool all_chains_write(cameo_scope *s, recording_writer *writer, bool (*must_stop)(void))
{
    if (!heap_classes_are_usable())
        return true;
    search_state *state = arena_alloc(sizeof *state);
    if (!state || !task_classes_start())
        return false;
    state->reader.scope = s;
    state->writer = writer;
    uint64_t start = os_monotonic_time();
    state->deadline = start + MAX_TIME;
    unsigned searched = 100;
    bool has_moved = false;
    // Until the class of tasks is loaded, there are none.
    for (bool repeats = heap_learn_task_flags(); repeats;) {
        pauses_wait_for_heap(state->deadline);
        uint32_t collections = pauses_collections();
        searched = search(state, must_stop);
        has_moved = collections != pauses_collections();
        repeats = has_moved && os_monotonic_time() - start < MAX_TIME_TO_REPEAT;
    }
    write_chains(state);
    hash_map_clear(&state->awaiters);
    facts_write_number(writer, STACKS_SEARCHED, searched);
    facts_write_number(writer, STACKS_MOVED, has_moved);
    return true;
}
