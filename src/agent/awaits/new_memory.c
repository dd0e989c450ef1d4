// Reads the threads' allocation contexts, and keeps the highest address handed out in each region.
// Where a context lies in the runtime's Thread is private, so it is recognised by its values.
#include "agent/awaits/new_memory.h"

#include "agent/base/os.h"
#include "agent/heap/objects.h"
#include "agent/sampling/arena.h"
#include "agent/unwind/memory.h"

#include <stdlib.h>

enum {
    REGION_SIZE = 4 << 20, // the usual one
    CONTEXT_SIZE = 8 << 10,
    MAX_CONTEXT_SIZE = 128 << 10,
    // An object is filled in after its context has moved past it.
    UNFINISHED_BYTES = 512,
    THREAD_WORDS = 24,
    QUICK_LISTINGS = 100, // while no context is recognised
};

#define LISTING_PERIOD OS_SECOND
#define MAX_BYTES_OF_THREAD (UINT64_C(1) << 45)

// The runtime's gc_alloc_context.
typedef struct {
    uintptr_t next, limit;
    uint64_t bytes; // handed to the thread in its life
} context;

typedef struct {
    uintptr_t thread, address;
    context last;
} thread_context;

typedef struct {
    uintptr_t start, taken_until, reached;
} region;

typedef struct {
    // From .NET 9 the Thread has a pointer to its context, and from 10 a word precedes that.
    bool is_indirect;
    size_t offset_after_pointer, offset_in_thread;
    bool has_taken; // so that a count of bytes holds nothing from before the recording
    atomic_bool have_threads_changed;
    uint64_t next_listing, listings;
    size_t thread_count, region_count;
    thread_context threads[NEW_MEMORY_MAX_THREADS], listed[NEW_MEMORY_MAX_THREADS];
    region regions[NEW_MEMORY_MAX_REGIONS];
    new_memory found;
} new_memory_state;

static new_memory_state *state;

bool new_memory_start(unsigned runtime_major)
{
    state = arena_alloc(sizeof *state);
    if (!state)
        return false;
    state->is_indirect = runtime_major >= 9;
    state->offset_after_pointer = runtime_major >= 10 ? sizeof(uintptr_t) : 0;
    return true;
}

void new_memory_on_threads_changed(void)
{
    state->have_threads_changed = true;
}

bool new_memory_is_hidden(void)
{
    return !state->offset_in_thread && state->listings >= QUICK_LISTINGS;
}

static uintptr_t context_address(uintptr_t thread, size_t offset)
{
    uintptr_t pointer = 0;
    if (!state->is_indirect)
        return thread + offset;
    return memory_read(thread + offset, &pointer, sizeof pointer) && heap_may_be_pointer(pointer)
               ? pointer + state->offset_after_pointer
               : 0;
}

static bool is_in_use(context c)
{
    return heap_may_be_pointer(c.next) && heap_may_be_pointer(c.limit) &&
           c.limit - c.next < MAX_CONTEXT_SIZE && c.bytes && c.bytes < MAX_BYTES_OF_THREAD;
}

static void calibrate(uintptr_t thread)
{
    for (size_t word = 1; word < THREAD_WORDS && !state->offset_in_thread; word++) {
        uintptr_t address = context_address(thread, word * sizeof word), unused = 1;
        context c;
        if (address && memory_read(address, &c, sizeof c) && is_in_use(c) && c.next < c.limit &&
            c.bytes < c.next / 2 && memory_read(c.next, &unused, sizeof unused) && !unused)
            state->offset_in_thread = word * sizeof word;
    }
}

static int by_thread(const void *left, const void *right)
{
    const thread_context *a = left, *b = right;
    return (a->thread > b->thread) - (a->thread < b->thread);
}

static void add_context(uintptr_t start, uintptr_t end)
{
    new_memory *found = &state->found;
    if (start < end && found->context_count < sizeof found->contexts / sizeof *found->contexts)
        found->contexts[found->context_count++] = (address_range){start, end};
}

static void list_threads(cameo_scope *s)
{
    cameo_mark mark = cameo_scope_mark(s);
    cameo_thread_id_list threads = cameo_enum_threads(s).value;
    size_t count = threads.count < NEW_MEMORY_MAX_THREADS ? threads.count : NEW_MEMORY_MAX_THREADS;
    for (size_t i = 0; i < count; i++) {
        thread_context *entry = &state->listed[i];
        *entry = (thread_context){.thread = threads.items[i].value};
        thread_context *known =
            bsearch(entry, state->threads, state->thread_count, sizeof *entry, by_thread);
        if (known) {
            entry->last = known->last;
            known->last = (context){0};
        }
        calibrate(entry->thread);
    }
    cameo_scope_reset(s, mark);
    for (size_t i = 0; i < state->thread_count; i++) // of threads that have ended
        add_context(state->threads[i].last.next, state->threads[i].last.limit);
    for (size_t i = 0; i < count; i++)
        state->threads[i] = state->listed[i];
    state->thread_count = count;
    qsort(state->threads, count, sizeof *state->threads, by_thread);
}

static void reach(uintptr_t limit)
{
    uintptr_t start = (limit - 1) & -(uintptr_t)REGION_SIZE;
    region *r = state->regions, *end = r + state->region_count;
    while (r < end && r->start != start)
        r++;
    if (r == state->regions + NEW_MEMORY_MAX_REGIONS)
        return;
    if (r == end) {
        *r = (region){.start = start};
        state->region_count++;
    }
    r->reached = limit > r->reached ? limit : r->reached;
}

// Returns the bytes handed to the thread since the last call.
static uint64_t read_thread(thread_context *t)
{
    context last = t->last, now;
    if (!t->address && state->offset_in_thread)
        t->address = context_address(t->thread, state->offset_in_thread);
    if (!t->address || !memory_read(t->address, &now, sizeof now))
        return 0;
    t->last = is_in_use(now) ? now : (context){.bytes = now.bytes};
    if (now.next == last.next && now.bytes == last.bytes)
        return 0;
    bool is_same = now.limit == last.limit && now.next > last.next;
    if (last.next)
        add_context(last.next - UNFINISHED_BYTES, is_same ? now.next : last.limit);
    if (is_same || !is_in_use(now))
        return 0;
    add_context(now.limit - CONTEXT_SIZE, now.next);
    reach(now.limit);
    // A collection takes the unused part of a context off the count.
    uint64_t bytes = now.bytes > last.bytes && state->has_taken ? now.bytes - last.bytes : 0;
    return bytes + (last.next ? 0 : CONTEXT_SIZE);
}

static void hand_out(region *r, uintptr_t until)
{
    new_memory *found = &state->found;
    if (until > r->taken_until) {
        found->handed_out[found->handed_out_count++] = (address_range){r->taken_until, until};
        found->bytes += until - r->taken_until;
    }
    r->taken_until = until;
}

// What lies below no thread's context has filled the rest of some region: the fullest is likeliest.
static void finish_regions(uint64_t bytes)
{
    while (state->region_count && bytes > state->found.bytes) {
        region *fullest = state->regions;
        for (region *r = fullest; r < state->regions + state->region_count; r++) {
            if (r->taken_until - r->start > fullest->taken_until - fullest->start)
                fullest = r;
        }
        uintptr_t end = fullest->start + REGION_SIZE;
        if (end - fullest->taken_until > bytes - state->found.bytes + 4 * CONTEXT_SIZE)
            return;
        hand_out(fullest, end);
        *fullest = state->regions[--state->region_count];
    }
}

const new_memory *new_memory_take(cameo_scope *s, bool has_collected)
{
    new_memory *found = &state->found;
    found->handed_out_count = found->context_count = found->bytes = 0;
    if (has_collected) {
        state->region_count = 0;
        for (size_t i = 0; i < state->thread_count; i++)
            state->threads[i].last.next = state->threads[i].last.limit = 0;
    }
    uint64_t now = os_monotonic_time(), bytes = 0;
    if (atomic_exchange(&state->have_threads_changed, false) || now >= state->next_listing) {
        list_threads(s);
        bool is_quick = ++state->listings < QUICK_LISTINGS && !state->offset_in_thread;
        state->next_listing = now + (is_quick ? 0 : LISTING_PERIOD);
    }
    for (size_t i = 0; i < state->thread_count; i++)
        bytes += read_thread(&state->threads[i]);
    state->has_taken = state->offset_in_thread != 0;

    for (region *r = state->regions; r < state->regions + state->region_count; r++) {
        if (!r->taken_until)
            r->taken_until = r->reached - r->start > bytes ? r->reached - bytes : r->start;
        if (r->reached)
            hand_out(r, r->reached);
        r->reached = 0;
    }
    finish_regions(bytes);
    found->unseen_bytes = bytes > found->bytes ? bytes - found->bytes : 0;
    return found;
}
