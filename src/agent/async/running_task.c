// Searches the anchor's own frame, which has exception handlers and so keeps its task in a word.
#include "agent/async/running_task.h"

#include "agent/unwind/cpu.h"

enum {
    X64_SAVED_WORDS = 7 // registers, with the return address
};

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
            matches_add(found, &task);
            *of_found = of;
        }
    }
}

// A task that nothing awaits keeps the thread's own stack. The frame also has the address of the
// thread's variable for its current task, which decides between several.
async_running_kind running_find_task(candidates *c, async_chain *chain)
{
    matches found;
    heap_class of;
    candidates_collect_frame(c, c->anchor);
    find_started_tasks(c, false, &found, &of);
    if (found.count > 1)
        find_started_tasks(c, true, &found, &of);
    if (found.count != 1)
        return ASYNC_RUNS_NOTHING;
    async_chain_climb_above(chain, &found.object, &of);
    return chain->link_count ? ASYNC_RUNS_TASK : ASYNC_RUNS_NOTHING;
}

// The stub that resumes a method lies between it and the anchor.
static void climb_from_running_worker(candidates *c, async_chain *chain)
{
    uint32_t worker = c->anchor - 2;
    if (stack_view_watched(c->view, worker) != WATCHED_PARALLEL_WORKER)
        return;
    candidates_collect_frame(c, worker);
    async_chain_climb_loop(chain, c->words, c->count);
}

typedef struct {
    matches tasks;
    heap_class of_task;
    uintptr_t info;
    size_t info_count;
} dispatcher;

// The frame holds its task, and an AsyncDispatcherInfo, whose second word is the Continuation of
// the running method's caller. It also has the address of the thread's variable that points to
// that.
static void search_dispatcher(const candidates *c, dispatcher *found)
{
    uintptr_t start = stack_view_frame_start(c->view, c->anchor);
    uintptr_t end = stack_view_frame_start(c->view, c->anchor + 1);
    found->tasks.count = found->info_count = found->info = 0;
    for (size_t i = 0; i < c->count; i++) {
        heap_object object;
        heap_class of;
        if (!heap_object_read(c->words[i], &object))
            continue;
        if (object.words[0] - start < end - start) {
            found->info_count += object.words[0] != found->info;
            found->info = object.words[0];
            continue;
        }
        heap_classes_find(heap_object_method_table(&object), &of);
        if (of.kind == HEAP_RUNTIME_TASK && !async_task_is_complete(&object, &of) &&
            !heap_object_reference(&object, of.fields[RUNTIME_TASK_SUSPENDED])) {
            matches_add(&found->tasks, &object);
            found->of_task = of;
        }
    }
}

async_running_kind running_find_continuation(candidates *c, async_chain *chain)
{
    uintptr_t start = stack_view_frame_start(c->view, c->anchor);
    uintptr_t end = stack_view_frame_start(c->view, c->anchor + 1);
    dispatcher found;
    candidates_collect_frame(c, c->anchor);
    search_dispatcher(c, &found);
    // Another running task may be in a register of the caller's. On x64 those are saved at the top.
    if (found.tasks.count > 1 && cpu.link == 0) {
        candidates_collect(c, start, end - X64_SAVED_WORDS * sizeof end);
        search_dispatcher(c, &found);
    }
    uintptr_t fields[2];
    if (found.info_count == 1 && stack_view_read(c->view, found.info, end, fields, 2) == 2 &&
        async_chain_add_continuations(chain, fields[1]) && found.tasks.count == 1)
        async_chain_climb_above(chain, &found.tasks.object, &found.of_task);
    if (!chain->link_count && chain->end == RECORDING_ASYNC_NOT_AWAITED)
        climb_from_running_worker(c, chain);
    return ASYNC_RUNS_CONTINUATION;
}
