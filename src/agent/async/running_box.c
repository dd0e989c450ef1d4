// No variable says which async method a thread is running, so its box is searched for among the
// words of the frames that resumed it. Those also hold stale words. A box is accepted only if the
// frame of its MoveNext holds its `this`; rival_boxes.h decides among several that pass that test.
#include "agent/async/running_box.h"

#include "agent/async/rival_boxes.h"
#include "agent/heap/method_table.h"
#include "agent/unwind/memory.h"

enum {
    // A register of the anchor's caller is saved by the anchor, or by a frame soon after it.
    WORDS_BELOW_ANCHOR = 40,
    MAX_SEARCHED_WORDS = 1024,
    MAX_RIVALS = 4,
    MAX_MACHINES_TRIED = 12,
    CHUNK_WORDS = 128,
    // From the start of a box to its state machine.
    MIN_MACHINE_OFFSET = 24,
    MAX_MACHINE_OFFSET = 256,
    STATE_RUNNING = -1,
    STATE_ENDED = -2,
    STATE_UNKNOWN = INT32_MAX,
};

// What the frames just below the anchor hold that could be objects, or point into them.
typedef struct {
    size_t count;
    uintptr_t words[CHUNK_WORDS];
} callee_words;

// From the anchor down, since the frame nearest to it matters most.
static void collect_callee_words(const candidates *c, callee_words *held)
{
    uint32_t first =
        c->anchor > ASYNC_MAX_ANCHOR_DISTANCE ? c->anchor - ASYNC_MAX_ANCHOR_DISTANCE : 0;
    uintptr_t low = stack_view_frame_start(c->view, first);
    uintptr_t high = stack_view_frame_start(c->view, c->anchor);
    held->count = 0;
    for (size_t done = 0; high > low && done < MAX_SEARCHED_WORDS; done += CHUNK_WORDS) {
        uintptr_t chunk[CHUNK_WORDS];
        uintptr_t from = high - low > sizeof chunk ? high - sizeof chunk : low;
        for (size_t i = stack_view_read(c->view, from, high, chunk, CHUNK_WORDS);
             i-- > 0 && held->count < CHUNK_WORDS;) {
            if (stack_view_may_be_object(c->view, chunk[i]) &&
                !words_include(held->words, held->count, chunk[i]))
                held->words[held->count++] = chunk[i];
        }
        high = from;
    }
}

static bool may_be_machine_of(uintptr_t address, uintptr_t box)
{
    return address - box - MIN_MACHINE_OFFSET <= MAX_MACHINE_OFFSET - MIN_MACHINE_OFFSET;
}

static bool points_into(const callee_words *held, uintptr_t box)
{
    for (size_t i = 0; i < held->count; i++) {
        if (may_be_machine_of(held->words[i], box))
            return true;
    }
    return false;
}

// With its class not known yet, only the worker can tell whether a task is a box.
static uintptr_t find_possible_this(const callee_words *held, const heap_object *task)
{
    uintptr_t size = method_table_instance_size(heap_object_method_table(task));
    for (size_t i = 0; i < held->count; i++) {
        uintptr_t offset = held->words[i] - task->address;
        if (offset >= MIN_MACHINE_OFFSET && offset < size)
            return held->words[i];
    }
    return heap_object_reference(task, size - sizeof size);
}

// A collection may have left an old copy of the box, which refers to the same state machine.
static bool is_old_copy(uintptr_t box, uintptr_t machine)
{
    heap_object object;
    heap_class of;
    return heap_object_read(machine, &object) &&
           heap_classes_get(heap_object_method_table(&object), &of) && of.machine.builder &&
           heap_object_reference(&object, of.machine.builder) != box &&
           heap_object_reference(&object, of.machine.builder + sizeof box) != box;
}

// What MoveNext has as `this` while it runs the box's state machine; 0 if the object is no box.
static uintptr_t find_this(const callee_words *held, const heap_object *box, const heap_class *of)
{
    if (of->kind == HEAP_TASK && of->is_provisional)
        return find_possible_this(held, box);
    if (of->kind != HEAP_BOX && of->kind != HEAP_POOLED_BOX)
        return 0;
    if (of->machine.state)
        return box->address + of->fields[BOX_STATE_MACHINE];
    uintptr_t machine = heap_object_reference(box, of->fields[BOX_STATE_MACHINE]);
    uintptr_t if_boxed = machine + sizeof machine;
    uintptr_t its_this = words_include(held->words, held->count, if_boxed) ? if_boxed : machine;
    return words_include(held->words, held->count, its_this) && !is_old_copy(box->address, machine)
               ? its_this
               : 0;
}

// `end` is the frame after the last.
static bool frames_hold(const stack_view *view, size_t first, size_t end, uintptr_t word)
{
    uintptr_t chunk[CHUNK_WORDS];
    uintptr_t from = stack_view_frame_start(view, first), to = stack_view_frame_start(view, end);
    for (size_t done = 0; from < to && done < MAX_SEARCHED_WORDS;
         done += CHUNK_WORDS, from += sizeof chunk) {
        if (words_include(chunk, stack_view_read(view, from, to, chunk, CHUNK_WORDS), word))
            return true;
    }
    return false;
}

static int32_t read_state(const heap_object *box, const heap_class *of)
{
    if (of->is_provisional)
        return STATE_UNKNOWN;
    if (of->machine.state)
        return heap_object_int32(box, of->machine.state);
    heap_object machine;
    heap_class of_machine;
    return heap_object_read(heap_object_reference(box, of->fields[BOX_STATE_MACHINE]), &machine) &&
                   heap_classes_get(heap_object_method_table(&machine), &of_machine) &&
                   of_machine.machine.state
               ? heap_object_int32(&machine, of_machine.machine.state)
               : STATE_UNKNOWN;
}

static bool has_completed(const heap_object *box, const heap_class *of)
{
    return of->kind != HEAP_POOLED_BOX && async_task_is_complete(box, of);
}

typedef struct {
    matches boxes, loops;
    uintptr_t addresses[MAX_RIVALS]; // of the first boxes
    rival_box rivals[MAX_RIVALS];
    bool has_completed;
    bool has_likely;        // a box with all the signs of being the one
    bool has_likely_struct; // and its state machine lies within it
} box_search;

static void examine(const candidates *c, const callee_words *held, uintptr_t address,
                    box_search *search)
{
    heap_object object;
    heap_class of;
    if (!heap_object_read(address, &object))
        return;
    heap_classes_find(heap_object_method_table(&object), &of);
    if (async_loop_is_running(&object, &of) && words_include(held->words, held->count, address))
        matches_add(&search->loops, &object);
    uintptr_t its_this = find_this(held, &object, &of);
    if (!words_include(held->words, held->count, its_this))
        return;
    int32_t state = read_state(&object, &of);
    if (has_completed(&object, &of)) {
        search->has_completed = true;
        if (state != STATE_ENDED) // which is cleared once MoveNext has returned
            return;
    }
    rival_box rival = {.method = of.is_provisional ? 0 : of.machine_token,
                       .is_running = state == STATE_RUNNING || state == STATE_ENDED,
                       .is_at_anchor = frames_hold(c->view, c->anchor, c->anchor + 2, address),
                       .is_outer = frames_hold(c->view, c->anchor + 2, c->view->count, its_this)};
    if (rival.is_running && rival.is_at_anchor && !rival.is_outer) {
        search->has_likely = true;
        search->has_likely_struct |= of.machine.state != 0;
    }
    if (search->boxes.count < MAX_RIVALS) {
        search->addresses[search->boxes.count] = address;
        search->rivals[search->boxes.count] = rival;
    }
    matches_add(&search->boxes, &object);
}

static void examine_once(const candidates *c, const callee_words *held, uintptr_t box,
                         box_search *search)
{
    size_t known = search->boxes.count < MAX_RIVALS ? search->boxes.count : MAX_RIVALS;
    if (stack_view_may_be_object(c->view, box) && !words_include(search->addresses, known, box))
        examine(c, held, box, search);
}

// The box may be only in a register, which no frame has saved. But a state machine's builder refers
// to it: in a struct, that is a word which points just before the struct itself.
static void examine_builders(const candidates *c, const callee_words *held, box_search *search)
{
    for (size_t i = 0; i < held->count && i < MAX_MACHINES_TRIED && !search->has_likely; i++) {
        uintptr_t address = held->words[i];
        heap_object machine = {.address = address, .size = sizeof machine.words};
        heap_class of;
        if (!memory_read(address, machine.words, machine.size))
            continue;
        if (heap_classes_get(heap_object_method_table(&machine), &of)) {
            bool is_running = of.kind == HEAP_STATE_MACHINE && of.machine.builder &&
                              heap_object_int32(&machine, of.machine.state) == STATE_RUNNING;
            for (size_t j = 0; is_running && j < 2; j++)
                examine_once(
                    c, held,
                    heap_object_reference(&machine, of.machine.builder + j * sizeof address),
                    search);
            continue;
        }
        for (size_t j = 0; j < HEAP_OBJECT_WORDS; j++) {
            if (may_be_machine_of(address, machine.words[j]))
                examine_once(c, held, machine.words[j], search);
        }
    }
}

// Leaves the box in `search`, or returns false if there is none or it is in doubt.
static bool choose_box(box_search *search)
{
    size_t count = search->boxes.count;
    if (count <= 1 || count > MAX_RIVALS)
        return count == 1;
    size_t chosen = rival_boxes_choose(search->rivals, count);
    return chosen < count && heap_object_read(search->addresses[chosen], &search->boxes.object);
}

// A pooled box that has completed may already serve another call, though its MoveNext has not yet
// returned here. That call has suspended, or is running on another thread.
static void climb_unless_completed(async_chain *chain, const heap_object *box)
{
    heap_class of;
    heap_classes_find(heap_object_method_table(box), &of);
    if (has_completed(box, &of))
        return;
    async_chain_climb(chain, box);
    if (of.kind == HEAP_POOLED_BOX && chain->link_count && chain->links[0].state != STATE_RUNNING)
        async_chain_clear(chain);
}

// Each read is a system call, so a struct state machine, which is the usual one, is tried first:
// only words that the callee's point into are read for it.
async_running_kind running_find_box(candidates *c, bool has_context, async_chain *chain)
{
    uintptr_t leaf = stack_view_frame_start(c->view, 0);
    uintptr_t from = stack_view_frame_start(c->view, c->anchor) - WORDS_BELOW_ANCHOR * sizeof from;
    candidates_collect(c, from > leaf ? from : leaf,
                       stack_view_frame_start(c->view, c->anchor + (has_context ? 2 : 1)));
    callee_words held;
    collect_callee_words(c, &held);

    box_search search = {0};
    for (size_t i = 0; i < c->count; i++) {
        if (points_into(&held, c->words[i]))
            examine(c, &held, c->words[i], &search);
    }
    bool tries_rest = !search.has_likely_struct;
    for (size_t i = 0; tries_rest && i < c->count; i++) {
        if (!points_into(&held, c->words[i]))
            examine(c, &held, c->words[i], &search);
    }
    if (!search.loops.count && has_context)
        examine_builders(c, &held, &search);

    if (choose_box(&search)) {
        climb_unless_completed(chain, &search.boxes.object);
    } else if (!search.boxes.count && search.loops.count == 1) {
        async_chain_climb(chain, &search.loops.object);
        return ASYNC_RUNS_PARALLEL_LOOP;
    }
    return search.boxes.count || search.has_completed ? ASYNC_RUNS_STATE_MACHINE
                                                      : ASYNC_RUNS_NOTHING;
}
