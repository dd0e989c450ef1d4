// No variable says which async method a thread is running, so its box is searched for among the
// words of the frames that resumed it. Those also hold stale words. A box is accepted only if the
// frame of its MoveNext holds its `this`, and no other box passes that test.
#include "agent/async/running.h"

#include "agent/code/watched_methods.h"
#include "agent/heap/method_table.h"
#include "agent/unwind/memory.h"

enum {
    MAX_ANCHORS = 4,
    // A register of the anchor's caller is saved by the anchor, or by a frame soon after it.
    WORDS_BELOW_ANCHOR = 40,
    MAX_CANDIDATES = 128,
    MAX_SEARCHED_WORDS = 1024,
    MAX_RIVALS = 4,
    CHUNK_WORDS = 128,
    // From the start of a box to its state machine.
    MIN_MACHINE_OFFSET = 24,
    MAX_MACHINE_OFFSET = 256,
};

typedef struct {
    const stack_view *view;
    uint32_t anchor;
    size_t count;
    uintptr_t words[MAX_CANDIDATES];
} candidates;

// The only object that has passed a test, if `count` is 1.
typedef struct {
    size_t count;
    heap_object object;
} matches;

static void add_match(matches *found, const heap_object *object)
{
    found->count++;
    found->object = *object;
}

static bool has_word(const uintptr_t *words, size_t count, uintptr_t wanted)
{
    for (size_t i = 0; i < count; i++) {
        if (words[i] == wanted)
            return true;
    }
    return false;
}

static void collect(candidates *c, uintptr_t from, uintptr_t to)
{
    size_t read = stack_view_read(c->view, from, to, c->words, MAX_CANDIDATES);
    c->count = 0;
    for (size_t i = 0; i < read; i++) {
        if (stack_view_may_be_object(c->view, c->words[i]) &&
            !has_word(c->words, c->count, c->words[i]))
            c->words[c->count++] = c->words[i];
    }
}

static void collect_in_anchor(candidates *c)
{
    collect(c, stack_view_frame_start(c->view, c->anchor),
            stack_view_frame_start(c->view, c->anchor + 1));
}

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
                !has_word(held->words, held->count, chunk[i]))
                held->words[held->count++] = chunk[i];
        }
        high = from;
    }
}

static bool points_into(const callee_words *held, uintptr_t box)
{
    for (size_t i = 0; i < held->count; i++) {
        if (held->words[i] - box - MIN_MACHINE_OFFSET <= MAX_MACHINE_OFFSET - MIN_MACHINE_OFFSET)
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
    return has_word(held->words, held->count, if_boxed) ? if_boxed : machine;
}

typedef struct {
    matches running, loops;
    uintptr_t boxes[MAX_RIVALS], their_this[MAX_RIVALS]; // the first that are running
    bool has_completed;
} box_search;

static void examine(const callee_words *held, uintptr_t address, box_search *search)
{
    heap_object object;
    heap_class of;
    if (!heap_object_read(address, &object))
        return;
    heap_classes_find(heap_object_method_table(&object), &of);
    if (async_loop_is_running(&object, &of) && has_word(held->words, held->count, address))
        add_match(&search->loops, &object);
    uintptr_t its_this = find_this(held, &object, &of);
    if (!has_word(held->words, held->count, its_this))
        return;
    if (of.kind != HEAP_POOLED_BOX && async_task_is_complete(&object, &of)) {
        search->has_completed = true;
        return;
    }
    if (search->running.count < MAX_RIVALS) {
        search->boxes[search->running.count] = address;
        search->their_this[search->running.count] = its_this;
    }
    add_match(&search->running, &object);
}

static bool is_held_further_out(const candidates *c, uintptr_t word)
{
    uintptr_t chunk[CHUNK_WORDS];
    uintptr_t from = stack_view_frame_start(c->view, c->anchor + 2);
    uintptr_t root = stack_view_frame_start(c->view, c->view->count);
    for (size_t done = 0; done < MAX_SEARCHED_WORDS; done += CHUNK_WORDS, from += sizeof chunk) {
        if (has_word(chunk, stack_view_read(c->view, from, root, chunk, CHUNK_WORDS), word))
            return true;
    }
    return false;
}

// A method that resumes another is still running too, and its registers are saved in the other's
// frames. But its `this` is also in its own frame.
static void drop_outer_boxes(const candidates *c, box_search *search)
{
    size_t count = search->running.count, left = 0;
    uintptr_t box = 0;
    for (size_t i = 0; count <= MAX_RIVALS && i < count; i++) {
        if (!is_held_further_out(c, search->their_this[i])) {
            box = search->boxes[i];
            left++;
        }
    }
    if (left == 1 && heap_object_read(box, &search->running.object))
        search->running.count = 1;
}

// A pooled box that has completed may already serve another call, though its MoveNext has not yet
// returned here. That call has suspended, or is running on another thread.
static bool may_be_reused(const async_chain *chain, const heap_object *box)
{
    heap_class of;
    return heap_classes_get(heap_object_method_table(box), &of) && of.kind == HEAP_POOLED_BOX &&
           chain->link_count && chain->links[0].state != -1;
}

// Each read is a system call, so a struct state machine, which is the usual one, is tried first:
// only words that the callee's point into are read for it.
static async_running_kind find_box(candidates *c, bool has_context, async_chain *chain)
{
    uintptr_t leaf = stack_view_frame_start(c->view, 0);
    uintptr_t from = stack_view_frame_start(c->view, c->anchor) - WORDS_BELOW_ANCHOR * sizeof from;
    collect(c, from > leaf ? from : leaf,
            stack_view_frame_start(c->view, c->anchor + (has_context ? 2 : 1)));
    callee_words held;
    collect_callee_words(c, &held);

    box_search search;
    search.running.count = search.loops.count = 0;
    search.has_completed = false;
    for (size_t i = 0; i < c->count; i++) {
        if (points_into(&held, c->words[i]))
            examine(&held, c->words[i], &search);
    }
    bool tries_rest = !search.running.count;
    for (size_t i = 0; tries_rest && i < c->count; i++) {
        if (!points_into(&held, c->words[i]))
            examine(&held, c->words[i], &search);
    }

    if (search.running.count > 1)
        drop_outer_boxes(c, &search);
    if (search.running.count == 1) {
        async_chain_climb(chain, &search.running.object);
        if (may_be_reused(chain, &search.running.object))
            async_chain_clear(chain);
    } else if (!search.running.count && search.loops.count == 1) {
        async_chain_climb(chain, &search.loops.object);
        return ASYNC_RUNS_PARALLEL_LOOP;
    }
    return search.running.count || search.has_completed ? ASYNC_RUNS_STATE_MACHINE
                                                        : ASYNC_RUNS_NOTHING;
}

// Whether one of the candidates is the address of a variable that holds `value`.
static bool has_variable_with(const candidates *c, uintptr_t value)
{
    for (size_t i = 0; i < c->count; i++) {
        uintptr_t held = 0;
        if (memory_read(c->words[i], &held, sizeof held) && held == value)
            return true;
    }
    return false;
}

static void find_started_tasks(const candidates *c, bool must_be_current, matches *found,
                               heap_class *of_found)
{
    found->count = 0;
    for (size_t i = 0; i < c->count; i++) {
        heap_object task;
        heap_class of;
        if (!heap_object_read(c->words[i], &task))
            continue;
        heap_classes_find(heap_object_method_table(&task), &of);
        int32_t flags = of.kind == HEAP_TASK ? heap_object_int32(&task, of.fields[TASK_FLAGS]) : 0;
        if ((flags & TASK_HAS_STARTED) && !(flags & TASK_IS_COMPLETE) &&
            (!must_be_current || has_variable_with(c, task.address))) {
            add_match(found, &task);
            *of_found = of;
        }
    }
}

// A task that nothing awaits keeps the thread's own stack. The frame also has the address of the
// thread's variable for its current task, which decides between several.
static async_running_kind find_task(candidates *c, async_chain *chain)
{
    matches found;
    heap_class of;
    collect_in_anchor(c);
    find_started_tasks(c, false, &found, &of);
    if (found.count > 1)
        find_started_tasks(c, true, &found, &of);
    if (found.count != 1)
        return ASYNC_RUNS_NOTHING;
    async_chain_climb_above(chain, &found.object, &of);
    return chain->link_count ? ASYNC_RUNS_TASK : ASYNC_RUNS_NOTHING;
}

static watched_method watched_at(const stack_view *view, uint32_t index)
{
    return index < view->count ? watched_methods_find(view->frames[index]) : WATCHED_NONE;
}

// The stub that resumes a method lies between it and the anchor.
static void climb_from_running_worker(candidates *c, async_chain *chain)
{
    uint32_t worker = c->anchor - 2;
    if (watched_at(c->view, worker) != WATCHED_PARALLEL_WORKER)
        return;
    collect(c, stack_view_frame_start(c->view, worker),
            stack_view_frame_start(c->view, worker + 1));
    async_chain_climb_loop(chain, c->words, c->count);
}

// The frame holds its task, and an AsyncDispatcherInfo, whose second word is the Continuation of
// the running method's caller. It also has the address of the thread's variable that points to
// that.
static async_running_kind find_continuation(candidates *c, async_chain *chain)
{
    uintptr_t start = stack_view_frame_start(c->view, c->anchor);
    uintptr_t end = stack_view_frame_start(c->view, c->anchor + 1);
    collect_in_anchor(c);
    matches tasks;
    heap_class of_task;
    tasks.count = 0;
    uintptr_t info = 0;
    size_t infos = 0;
    for (size_t i = 0; i < c->count; i++) {
        heap_object object;
        heap_class of;
        if (!heap_object_read(c->words[i], &object))
            continue;
        if (object.words[0] - start < end - start) {
            infos += object.words[0] != info;
            info = object.words[0];
            continue;
        }
        heap_classes_find(heap_object_method_table(&object), &of);
        if (of.kind == HEAP_RUNTIME_TASK && !async_task_is_complete(&object, &of) &&
            !heap_object_reference(&object, of.fields[RUNTIME_TASK_SUSPENDED])) {
            add_match(&tasks, &object);
            of_task = of;
        }
    }
    uintptr_t fields[2];
    if (infos == 1 && stack_view_read(c->view, info, end, fields, 2) == 2 &&
        async_chain_add_continuations(chain, fields[1]) && tasks.count == 1)
        async_chain_climb_above(chain, &tasks.object, &of_task);
    if (!chain->link_count && chain->end == RECORDING_ASYNC_NOT_AWAITED)
        climb_from_running_worker(c, chain);
    return ASYNC_RUNS_CONTINUATION;
}

static async_running_kind find_at_anchor(candidates *c, watched_method is, async_chain *chain)
{
    if (is == WATCHED_RUN_TASK)
        return find_task(c, chain);
    if (is == WATCHED_DISPATCH_CONTINUATIONS)
        return find_continuation(c, chain);
    return find_box(c, is == WATCHED_RUN_IN_CONTEXT, chain);
}

// The framework runs other callbacks through the same methods, so an anchor may have nothing.
async_running async_running_find(const stack_view *view, async_chain *chain)
{
    candidates c;
    c.view = view;
    uint32_t previous = 0;
    size_t tried = 0;
    for (c.anchor = 1; c.anchor < view->count && tried < MAX_ANCHORS; c.anchor++) {
        watched_method is = watched_at(view, c.anchor);
        if (!watched_method_is_anchor(is))
            continue;
        bool calls_anchor = previous && c.anchor - previous <= ASYNC_MAX_ANCHOR_DISTANCE;
        previous = c.anchor;
        if (is == WATCHED_RUN_DIRECTLY ? calls_anchor
                                       : is == WATCHED_RUN_IN_CONTEXT &&
                                             watched_at(view, c.anchor + 1) == WATCHED_RUN_TASK)
            continue;
        tried++;
        async_chain_clear(chain);
        async_running_kind kind = find_at_anchor(&c, is, chain);
        if (kind != ASYNC_RUNS_NOTHING)
            return (async_running){kind, c.anchor};
    }
    async_chain_clear(chain);
    return (async_running){ASYNC_RUNS_NOTHING, 0};
}
