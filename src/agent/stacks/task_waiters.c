// Follows what continues a task, as async/chain.c does, but only through what cannot end without
// it: not through WhenAny or a time-out. A blocked thread's continuation is an event.
#include "agent/stacks/task_waiters.h"

#include "agent/async/running_task.h"
#include "agent/sources/blocked_monitor.h"
#include "util/prefix.h"

#define TASKS "System.Threading.Tasks."

enum {
    MAX_STEPS = 2048,
    MAX_BRANCHES = 16,
};

typedef struct {
    cameo_scope *scope;
    task_waiters found;
    size_t count;
    uintptr_t next[MAX_BRANCHES];
} climb;

static void push(climb *c, uintptr_t address)
{
    if (address && c->count < MAX_BRANCHES)
        c->next[c->count++] = address;
}

static bool needs_what_it_continues(const named_object *o)
{
    static const char *const promises[] = {TASKS "UnwrapPromise<", TASKS "Task.WhenAllPromise",
                                           NULL};
    if (o->of.kind == HEAP_FORWARDER)
        return true;
    return (o->of.kind == HEAP_BOX || str_starts_with_any(o->type, promises)) &&
           !async_task_is_complete(&o->object, &o->of);
}

uint32_t task_waiters_monitor_of(cameo_scope *s, const named_object *o)
{
    return o->of.kind == HEAP_BLOCKED_WAITER && str_starts_with(o->type, TASKS "Task.SetOn")
               ? blocked_monitor_index_of(named_object_word(s, o, "m_lock"))
               : 0;
}

static void step(climb *c, const named_object *o)
{
    uintptr_t next = heap_object_reference(&o->object, o->of.fields[HEAP_NEXT]);
    heap_object items;
    if (o->of.kind == HEAP_LIST && heap_object_read(next, &items)) {
        for (size_t i = 0; i < MAX_BRANCHES; i++)
            push(c, heap_array_element(&items, i));
    } else if (o->of.kind == HEAP_BLOCKED_WAITER) {
        uint32_t monitor = task_waiters_monitor_of(c->scope, o);
        if (monitor && c->found.count < MAX_TASK_WAITERS)
            c->found.monitors[c->found.count++] = monitor;
    } else if (needs_what_it_continues(o)) {
        push(c, next);
    }
}

static void climb_above(climb *c, uintptr_t task)
{
    named_object o;
    if (!named_object_read(c->scope, task, &o) ||
        (o.of.kind != HEAP_TASK && o.of.kind != HEAP_BOX) ||
        async_task_is_complete(&o.object, &o.of))
        return;
    c->count = 0;
    push(c, heap_object_reference(&o.object, o.of.fields[HEAP_NEXT]));
    for (size_t steps = 0; c->count && steps < MAX_STEPS; steps++) {
        if (named_object_read(c->scope, c->next[--c->count], &o))
            step(c, &o);
    }
}

task_waiters task_waiters_find(cameo_scope *s, const thread_stack *stack, bool trusts_chain)
{
    climb c = {.scope = s};
    const sample_context *context = &stack->walked.context;
    if (trusts_chain && context->running.kind == ASYNC_RUNS_STATE_MACHINE &&
        context->chain.link_count)
        climb_above(&c, context->chain.links[0].object);

    // The frames of a thread that is running have changed since.
    stack_view view = thread_stack_view(stack);
    candidates words = {.view = &view};
    for (words.anchor = 1; stack->position.sp && words.anchor < view.count; words.anchor++) {
        if (stack_view_watched(&view, words.anchor) != WATCHED_RUN_TASK)
            continue;
        async_chain chain;
        async_chain_clear(&chain);
        running_find_task(&words, &chain);
        climb_above(&c, chain.task);
    }
    return c.found;
}
