// Chooses the pieces of memory to search, and passes their pending tasks to roots.h.
#include "agent/awaits/search.h"

#include "agent/awaits/new_memory.h"
#include "agent/awaits/piece.h"
#include "agent/awaits/roots.h"
#include "agent/base/os.h"
#include "agent/heap/epoch.h"
#include "agent/sampling/arena.h"
#include "agent/sampling/samples.h"
#include "agent/unwind/memory.h"
#include "util/hash_table.h"

enum {
    NS_PER_PIECE = 20 * 1000, // about
    MAX_STEPS_UP = 48,        // in one poll
    MANY_UNSEEN_BYTES = 1 << 20,
};

#define WHOLE_PASS_PERIOD (250 * OS_MILLISECOND)

typedef struct {
    uintptr_t position; // 0 unless it is under way
    bool is_wanted;
} pass;

typedef struct {
    uint32_t epoch, collections, flags_offset;
    pending_reader reader;
    size_t steps_up; // that are left
    pass survivors, whole;
    uint64_t polled, next_whole_pass, draws;
    search_totals totals;
    generation_ranges ranges;
    address_range young[RANGES_MAX];
    memory_piece piece;
} search_state;

static search_state *state;

bool search_start(unsigned runtime_major)
{
    state = arena_alloc(sizeof *state);
    if (state)
        state->whole.is_wanted = true;
    return state && new_memory_start(runtime_major);
}

void search_again(void)
{
    state->whole.is_wanted = true;
}

search_totals search_get_totals(void)
{
    return state->totals;
}

// Only old memory holds the copies that collections leave. A new task may lead to a root that was
// missed, such as a loop's, long before a pass does.
static void consider(uintptr_t address, uint32_t weight, bool is_new)
{
    const pending_reader *r = &state->reader;
    root_find find = {state->epoch, weight, is_new ? ROOT_IN_NEW_MEMORY : ROOT_IN_OLD_MEMORY};
    pending_task task;
    if (state->steps_up && pending_find_root(r, address, &state->steps_up, &task))
        find.way = ROOT_ABOVE_NEW_TASK;
    else if (!pending_read(r, address, &task) || (!is_new && !pending_is_current(r, &task)))
        return;
    if (heap_epoch_holds(state->epoch))
        roots_offer(r, &task, find);
}

static void search_piece(uintptr_t start, uintptr_t end, uint32_t weight, bool is_new)
{
    state->reader.copy = piece_copy(&state->piece, start, end, state->flags_offset);
    for (uintptr_t address; (address = piece_next_task(&state->piece)) != 0;)
        consider(address, weight, is_new);
}

// Searches one in `interval` of the pieces, from a random one.
static void search_ranges(const address_range *ranges, size_t count, uint32_t interval,
                          uint32_t weight, bool is_new)
{
    uint64_t pieces = hash_mix(++state->draws) % interval;
    for (const address_range *range = ranges; range < ranges + count; range++) {
        for (uintptr_t start = range->start, end; start < range->end; start = end) {
            end = range->end - start > PIECE_SIZE ? start + PIECE_SIZE : range->end;
            if (pieces++ % interval || !heap_epoch_holds(state->epoch))
                continue;
            search_piece(start, end, weight, is_new);
        }
    }
}

static uint32_t choose_interval(uint64_t bytes, uint64_t allowance)
{
    uint64_t interval = 1 + bytes / ((2 + allowance / NS_PER_PIECE) * PIECE_SIZE);
    state->totals.bytes += bytes;
    state->totals.skipped_bytes += bytes - bytes / interval;
    return (uint32_t)interval;
}

// A thread that has left a method suspended often allocates nothing more, so its context comes
// last, with certainty.
static void search_new_memory(bool has_collected, uint64_t allowance)
{
    const new_memory *found = new_memory_take(state->reader.scope, has_collected);
    uint32_t interval = choose_interval(found->bytes, allowance);
    bool is_sampled = interval > 1;
    uint32_t weight = interval;
    if (is_sampled && !has_collected) // what is not seen is taken to be like the rest
        weight += (uint32_t)((interval * found->unseen_bytes + found->bytes / 2) / found->bytes);
    search_ranges(found->handed_out, found->handed_out_count, interval, weight, true);
    state->steps_up = state->whole.is_wanted || state->whole.position ? MAX_STEPS_UP : 0;
    search_ranges(found->contexts, found->context_count, 1, 1, true);
    state->steps_up = 0;
    if (is_sampled || found->unseen_bytes > MANY_UNSEEN_BYTES || new_memory_is_hidden() ||
        !heap_epoch_holds(state->epoch))
        search_again();
}

// Returns whether the pass has come to its end.
static bool go_on(pass *p, uint64_t allowance)
{
    bool is_whole = p == &state->whole;
    for (uint64_t until = os_own_cpu_time() + allowance;;) {
        const generation_range *range = ranges_from(&state->ranges, p->position);
        if (!range) {
            p->position = 0;
            return true;
        }
        uintptr_t start = p->position > range->start ? p->position : range->start;
        uintptr_t end = is_whole ? range->end : range->used_end;
        // A read of what is only reserved may succeed, with zeroes.
        if (start >= end || (!is_whole && range->generation == RANGES_OLDEST) ||
            (start >= range->used_end && !memory_is_page_readable(start))) {
            p->position = range->end;
            continue;
        }
        end = end - start > PIECE_SIZE ? start + PIECE_SIZE : end;
        search_piece(start, end, 1, false);
        if (!heap_epoch_holds(state->epoch))
            return false;
        p->position = end;
        if (os_own_cpu_time() >= until)
            return false;
    }
}

static bool begin_if_wanted(pass *p)
{
    if (p->position || !p->is_wanted)
        return false;
    *p = (pass){.position = 1};
    return true;
}

// The roots that were missed are among the survivors. So the known ones now stand only for
// themselves, and a new random part stands for the others.
static void settle_known_roots(void)
{
    const chain_root *roots = roots_all();
    for (size_t slot = 0; slot < MOVES_SLOTS && heap_epoch_holds(state->epoch); slot++) {
        if (!roots[slot].address)
            continue;
        unsigned generation = ranges_generation(&state->ranges, roots[slot].address);
        moves_set_generation(slot, generation);
        if (generation < RANGES_OLDEST)
            roots_clear_weight(slot);
    }
}

static void search_survivors(uint64_t allowance)
{
    size_t count = 0;
    uint64_t bytes = 0;
    for (size_t i = 0; i < state->ranges.count; i++) {
        generation_range range = state->ranges.items[i];
        if (range.generation < RANGES_OLDEST) {
            state->young[count++] = (address_range){range.start, range.used_end};
            bytes += range.used_end - range.start;
        }
    }
    uint32_t interval = choose_interval(bytes, allowance);
    search_ranges(state->young, count, interval, interval, false);
    if (interval == 1 && heap_epoch_holds(state->epoch))
        state->survivors = (pass){0};
    else
        state->survivors.is_wanted = state->whole.is_wanted = true;
}

void search_poll(cameo_scope *s, uint32_t epoch, search_allowance allowance)
{
    state->flags_offset = heap_learn_task_flags();
    if (!state->flags_offset)
        return;
    state->reader.scope = s;
    state->epoch = epoch;
    uint32_t collections = moves_collections();
    bool has_collected = collections != state->collections;
    uint64_t now = samples_now();
    if (moves_last_older_collection() > state->collections + 1) {
        state->totals.outrun_time += now - state->polled;
        search_again();
    }
    state->polled = now;

    bool begins = now >= state->next_whole_pass && begin_if_wanted(&state->whole);
    if (begins)
        state->next_whole_pass = now + WHOLE_PASS_PERIOD;
    if (begins || has_collected)
        ranges_read(s, collections != 0, &state->ranges);
    if (!heap_epoch_holds(epoch)) // so these may be the ranges from before a collection
        return;
    state->collections = collections;

    uint64_t until = os_own_cpu_time() + allowance.survivors + allowance.new_memory;
    if (has_collected)
        settle_known_roots();
    // First, since the next collection may cut the poll short, and loses the threads' contexts.
    search_new_memory(has_collected, allowance.new_memory);
    if (has_collected)
        search_survivors(allowance.survivors);
    uint64_t cpu_time = os_own_cpu_time();
    begin_if_wanted(&state->survivors);
    if (state->survivors.position && cpu_time < until)
        go_on(&state->survivors, until - cpu_time);
    if (state->whole.position && go_on(&state->whole, allowance.whole_heap) &&
        !state->totals.first_pass_end)
        state->totals.first_pass_end = samples_now();
}
