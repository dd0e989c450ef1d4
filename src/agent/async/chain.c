// Follows each object's reference to what continues it. heap/class_rules.c names those fields.
#include "agent/async/chain.h"

#include "agent/code/watched_methods.h"
#include "agent/unwind/memory.h"
#include "agent/unwind/unwind.h"

#include <string.h>

enum {
    MAX_STEPS = 4 * ASYNC_MAX_LINKS,
    MAX_LIST_ITEMS = 4,
    MAX_LOOP_CANDIDATES = 16,
    // In a ManualResetValueTaskSourceCore, _continuationState is the second reference.
    CONTINUATION_STATE = sizeof(uintptr_t),
    DIAGNOSTIC_IP = sizeof(uintptr_t), // in a Continuation's ResumeInfo
};

void async_chain_clear(async_chain *chain)
{
    chain->end = RECORDING_ASYNC_UNKNOWN;
    chain->link_count = chain->copy_count = 0;
    chain->protocol = chain->task = 0;
    chain->time = heap_learn_now();
}

bool async_task_is_complete(const heap_object *task, const heap_class *of)
{
    return heap_object_int32(task, of->fields[TASK_FLAGS]) & TASK_IS_COMPLETE;
}

static bool read_object(uintptr_t address, heap_object *object, heap_class *of)
{
    if (!heap_object_read(address, object))
        return false;
    heap_classes_find(heap_object_method_table(object), of);
    return true;
}

bool async_loop_is_running(const heap_object *object, const heap_class *of)
{
    heap_object task;
    heap_class of_task;
    return of->kind == HEAP_PARALLEL_LOOP &&
           read_object(heap_object_reference(object, of->fields[HEAP_NEXT]), &task, &of_task) &&
           !async_task_is_complete(&task, &of_task);
}

static bool add_link(async_chain *chain, async_link link)
{
    if (chain->link_count == ASYNC_MAX_LINKS) {
        chain->end = RECORDING_ASYNC_TOO_DEEP;
        return false;
    }
    chain->links[chain->link_count++] = link;
    return true;
}

// The worker reads its state from a copy, once it has learned the class.
static bool add_provisional(async_chain *chain, const heap_object *task)
{
    async_link link = {.object = task->address,
                       .holder = task->address,
                       .method_table = heap_object_method_table(task),
                       .state = -1,
                       .is_provisional = true};
    if (chain->copy_count < ASYNC_MAX_COPIES) {
        chain->copies[chain->copy_count] = *task;
        chain->copies[chain->copy_count].address = 0;
        link.copy = (uint8_t)++chain->copy_count;
    }
    return add_link(chain, link);
}

bool async_chain_add_continuations(async_chain *chain, uintptr_t first)
{
    heap_object object;
    heap_class of;
    uintptr_t next = first;
    for (size_t steps = 0; next && steps < MAX_STEPS; steps++) {
        uintptr_t address = 0;
        if (!read_object(next, &object, &of) || of.kind != HEAP_CONTINUATION ||
            !memory_read(heap_object_reference(&object, of.fields[CONTINUATION_RESUME_INFO]) +
                             DIAGNOSTIC_IP,
                         &address, sizeof address))
            return false;
        if (address && !add_link(chain, (async_link){.object = next,
                                                     .suspended_at = unwind_frame_at(address)}))
            return false;
        next = heap_object_reference(&object, of.fields[CONTINUATION_CALLER]);
    }
    return !next;
}

static bool step_from_box(async_chain *chain, const heap_object *box, const heap_class *of,
                          uintptr_t *next)
{
    heap_object object;
    heap_class of_object;
    const heap_object *holder = box;
    heap_machine machine = of->machine;
    if (!machine.state) {
        if (!read_object(heap_object_reference(box, of->fields[BOX_STATE_MACHINE]), &object,
                         &of_object) ||
            of_object.kind != HEAP_STATE_MACHINE)
            return false;
        holder = &object;
        machine = of_object.machine;
    }
    if (machine.protocol)
        chain->protocol = heap_object_reference(holder, machine.protocol);
    if (machine.promise)
        *next = heap_object_reference(holder, machine.promise + CONTINUATION_STATE);
    else if (machine.loop)
        *next = heap_object_reference(holder, machine.loop);
    else if (of->kind == HEAP_POOLED_BOX)
        *next = heap_object_reference(box, of->fields[HEAP_NEXT] + CONTINUATION_STATE);
    return add_link(chain, (async_link){.object = box->address,
                                        .holder = holder->address,
                                        .method_table = heap_object_method_table(holder),
                                        .state = heap_object_int32(holder, machine.state)});
}

// Of a task's several continuations, the first that is an `await`, or else any.
static bool step_from_list(uintptr_t items, uintptr_t *next)
{
    heap_object array, item;
    heap_class of;
    if (!heap_object_read(items, &array))
        return false;
    *next = 0;
    for (size_t i = 0, seen = 0; i < HEAP_OBJECT_WORDS - 2 && seen < MAX_LIST_ITEMS; i++) {
        if (!read_object(heap_array_element(&array, i), &item, &of))
            continue;
        bool is_await = of.kind != HEAP_CONTINUE_WITH;
        if (seen++ == 0 || is_await)
            *next = item.address;
        if (is_await)
            break;
    }
    return *next || heap_object_length(&array) <= HEAP_OBJECT_WORDS - 2;
}

// False if the chain ends here. Otherwise `next` is what continues the object, or 0 for nothing.
static bool step(async_chain *chain, const heap_object *object, const heap_class *of,
                 uintptr_t *next)
{
    *next = heap_object_reference(object, of->fields[HEAP_NEXT]);
    switch ((heap_kind)of->kind) {
    case HEAP_TASK:
        if (!of->is_provisional && async_task_is_complete(object, of))
            *next = 0; // as after a time-out of WaitAsync
        return !of->is_provisional || add_provisional(chain, object);
    case HEAP_BOX:
    case HEAP_POOLED_BOX:
        return step_from_box(chain, object, of, next);
    case HEAP_RUNTIME_TASK: {
        uintptr_t suspended = heap_object_reference(object, of->fields[RUNTIME_TASK_SUSPENDED]);
        return suspended && async_chain_add_continuations(chain, suspended);
    }
    case HEAP_LIST:
        return step_from_list(*next, next);
    case HEAP_BLOCKED_WAITER:
        chain->end = RECORDING_ASYNC_BLOCKED_ON;
        return false;
    case HEAP_FORWARDER:
    case HEAP_CONTINUATION:
    case HEAP_CONTINUE_WITH:
    case HEAP_PARALLEL_LOOP:
        return *next != 0;
    default:
        return false;
    }
}

static uintptr_t find_loop(const uintptr_t *words, size_t count)
{
    heap_object object;
    heap_class of;
    for (size_t i = 0, tried = 0; i < count && tried < MAX_LOOP_CANDIDATES; i++) {
        tried += heap_may_be_pointer(words[i]);
        if (read_object(words[i], &object, &of) && async_loop_is_running(&object, &of))
            return words[i];
    }
    return 0;
}

static uintptr_t find_loop_of_last_link(const async_chain *chain)
{
    const async_link *last = chain->link_count ? &chain->links[chain->link_count - 1] : NULL;
    heap_object object;
    if (!last || last->method_table ||
        watched_methods_find(last->suspended_at) != WATCHED_PARALLEL_WORKER ||
        !heap_object_read(last->object, &object))
        return 0;
    return find_loop(object.words, heap_object_word_count(&object));
}

static void climb_from(async_chain *chain, uintptr_t next)
{
    heap_object object;
    heap_class of;
    uint32_t searched = 0; // how many links there were when the last was searched for a loop
    bool is_indirect = false;
    for (size_t steps = 0; steps < MAX_STEPS; steps++) {
        if (!next && searched != chain->link_count) {
            searched = chain->link_count;
            next = find_loop_of_last_link(chain);
        }
        if (!next)
            chain->end = RECORDING_ASYNC_NOT_AWAITED;
        uint32_t before = chain->link_count;
        bool goes_on = read_object(next, &object, &of) && step(chain, &object, &of, &next);
        if (chain->link_count > before)
            chain->links[before].is_indirect = is_indirect;
        is_indirect = chain->link_count == before;
        if (!goes_on)
            return;
    }
}

void async_chain_climb_loop(async_chain *chain, const uintptr_t *words, size_t count)
{
    uintptr_t loop = find_loop(words, count);
    chain->end = RECORDING_ASYNC_UNKNOWN;
    if (loop)
        climb_from(chain, loop);
}

void async_chain_climb(async_chain *chain, const heap_object *first)
{
    heap_class of;
    uintptr_t next = 0;
    heap_classes_find(heap_object_method_table(first), &of);
    if (step(chain, first, &of, &next))
        climb_from(chain, next);
}

void async_chain_climb_above(async_chain *chain, const heap_object *task, const heap_class *of)
{
    chain->task = task->address;
    climb_from(chain, heap_object_reference(task, of->fields[HEAP_NEXT]));
}

static size_t size_with_links(uint32_t link_count)
{
    return offsetof(async_chain, links) + link_count * sizeof(async_link);
}

size_t async_chain_pack(const async_chain *chain, void *to)
{
    size_t first = size_with_links(chain->link_count);
    size_t second = chain->copy_count * sizeof *chain->copies;
    const heap_object *copies = chain->copies;
    memmove(to, chain, first);
    memmove((char *)to + first, copies, second);
    return first + second;
}

size_t async_chain_unpack(const void *from, async_chain *chain)
{
    memcpy(chain, from, size_with_links(0));
    size_t first = size_with_links(chain->link_count);
    size_t second = chain->copy_count * sizeof *chain->copies;
    memcpy(chain, from, first);
    memcpy(chain->copies, (const char *)from + first, second);
    return first + second;
}
