// Follows a state machine's awaiter fields, and checks each step by the reference that leads back.
#include "agent/awaits/pending.h"

#include "agent/awaits/task_classes.h"
#include "agent/base/os.h"

#include <string.h>

enum {
    CONTINUATION_STATE = sizeof(uintptr_t), // in a ManualResetValueTaskSourceCore
    RUNNING = -1,                           // a state machine's states
    FINISHED = -2,
    TIMER_IS_OFF = -1,
    TIMER_SLACK_MS = 20,
    MAX_CONTINUATIONS = 64,
};

typedef struct {
    heap_object object;
    task_class of;
} known_object;

static bool read_known(const pending_reader *r, uintptr_t address, known_object *found)
{
    heap_object *object = &found->object;
    size_t offset = address - r->copy.start;
    if (offset < r->copy.size && r->copy.size - offset >= sizeof object->words) {
        object->address = address;
        object->size = sizeof object->words;
        memcpy(object->words, r->copy.bytes + offset, sizeof object->words);
    } else if (!heap_object_read(address, object)) {
        return false;
    }
    return task_classes_find(r->scope, heap_object_method_table(object), &found->of);
}

static uintptr_t reference(const known_object *o, size_t offset)
{
    return heap_object_reference(&o->object, offset);
}

static uintptr_t field(const known_object *o, size_t index)
{
    return reference(o, o->of.base.fields[index]);
}

static uint32_t flags_of(const known_object *o)
{
    heap_kind kind = o->of.base.kind;
    bool is_task = kind == HEAP_TASK || kind == HEAP_BOX || kind == HEAP_RUNTIME_TASK;
    return is_task ? (uint32_t)heap_object_int32(&o->object, o->of.base.fields[TASK_FLAGS]) : 0;
}

// A box's builder refers to the box. A collection updates that before it copies the box.
static bool is_held_by_builder(const known_object *machine, uintptr_t box)
{
    for (size_t i = 0; i < machine->of.builder_words; i++) {
        if (reference(machine, machine->of.builder + i * sizeof box) == box)
            return true;
    }
    return false;
}

// C# clears an awaiter as the method resumes. F# leaves it, with a completed task.
static uintptr_t find_awaited(const pending_reader *r, const known_object *machine)
{
    uintptr_t found = 0;
    for (size_t i = 0; i < TASK_MAX_AWAITERS; i++) {
        uintptr_t address = reference(machine, machine->of.awaiters[i]);
        known_object o;
        if (heap_may_be_pointer(address) &&
            (!found || (read_known(r, address, &o) && !(flags_of(&o) & TASK_IS_COMPLETE))))
            found = address;
    }
    return found;
}

static bool read_box(const pending_reader *r, const known_object *box, pending_task *task)
{
    known_object separate;
    const known_object *machine = box->of.base.machine.state ? box : &separate;
    if (machine != box && !read_known(r, field(box, BOX_STATE_MACHINE), &separate))
        return false;
    heap_machine fields = machine->of.base.machine;
    int32_t state = heap_object_int32(&machine->object, fields.state);
    if (state == FINISHED || !is_held_by_builder(machine, task->address))
        return false;
    task->is_reused = fields.promise || task->kind == HEAP_POOLED_BOX;
    if (fields.promise) // at a `yield`, it still refers to its last awaiter
        task->next = state < RUNNING ? 0 : reference(machine, fields.promise + CONTINUATION_STATE);
    else if (task->kind == HEAP_POOLED_BOX)
        task->next = reference(box, box->of.base.fields[HEAP_NEXT] + CONTINUATION_STATE);
    if (state < 0)
        return true;
    // With nothing awaited, it has asked for a thread, as by Task.Yield.
    task->awaited = find_awaited(r, machine);
    task->state = task->awaited ? PENDING_SUSPENDED : PENDING_QUEUED;
    task->position = (uint64_t)state;
    return true;
}

static bool read_runtime_task(const pending_reader *r, const known_object *o, pending_task *task)
{
    known_object first;
    task->resumer = field(o, RUNTIME_TASK_SUSPENDED);
    if (!task->resumer)
        return true;
    if (!read_known(r, task->resumer, &first) || first.of.base.kind != HEAP_CONTINUATION)
        return false;
    task->state = PENDING_SUSPENDED;
    task->awaited = reference(&first, first.of.awaited);
    // Continuations are used again, so all of them count.
    for (size_t i = 0; i < MAX_CONTINUATIONS; i++) {
        task->position = (task->position * 31 + first.object.address) * 31 +
                         field(&first, CONTINUATION_RESUME_INFO) +
                         (uint32_t)heap_object_int32(&first.object, first.of.state);
        if (!read_known(r, field(&first, CONTINUATION_CALLER), &first))
            break;
    }
    return true;
}

static bool as_pending(const pending_reader *r, const known_object *o, pending_task *task)
{
    uint32_t flags = flags_of(o);
    *task = (pending_task){.address = o->object.address,
                           .method_table = o->of.base.method_table,
                           .next = field(o, HEAP_NEXT),
                           .resumer = o->object.address,
                           .kind = o->of.base.kind};
    if (flags & TASK_IS_COMPLETE)
        return false;
    if (task->kind == HEAP_BOX || task->kind == HEAP_POOLED_BOX)
        return read_box(r, o, task);
    if (task->kind == HEAP_RUNTIME_TASK)
        return read_runtime_task(r, o, task);
    task->state = flags & TASK_HAS_STARTED ? PENDING_RUNNING : PENDING_QUEUED;
    return flags & PENDING_SCHEDULED;
}

bool pending_read(const pending_reader *r, uintptr_t address, pending_task *task)
{
    known_object o;
    return read_known(r, address, &o) && as_pending(r, &o, task);
}

// Timers are fired by the thread pool, so a task whose time has passed lacks a thread.
static bool is_overdue(const pending_reader *r, const known_object *task)
{
    known_object timer;
    if (!read_known(r, reference(task, task->of.timer), &timer) || !timer.of.timer_start)
        return false;
    int32_t length = heap_object_int32(&timer.object, timer.of.timer_length);
    uint64_t due = reference(&timer, timer.of.timer_start) + (uint32_t)length;
    return length == TIMER_IS_OFF || due + TIMER_SLACK_MS < os_monotonic_time() / OS_MILLISECOND;
}

bool pending_step_down(const pending_reader *r, pending_task *task)
{
    known_object o;
    pending_task below;
    if (task->state != PENDING_SUSPENDED || !read_known(r, task->awaited, &o))
        return false;
    if (o.of.base.machine.promise && !read_known(r, reference(&o, o.of.builder), &o))
        return false; // an iterator, whose builder has its box
    if (!as_pending(r, &o, &below)) {
        if (flags_of(&o) & TASK_IS_COMPLETE || is_overdue(r, &o))
            task->state = PENDING_QUEUED;
        return false;
    }
    if (below.next != task->resumer && below.next != task->address)
        return false;
    *task = below;
    return true;
}

// False if no step down leads from `next` to the task at `address`.
static bool step_up(const pending_reader *r, uintptr_t address, uintptr_t next, pending_task *above)
{
    known_object o;
    if (!read_known(r, next, &o) ||
        (o.of.base.kind == HEAP_CONTINUATION && !read_known(r, field(&o, HEAP_NEXT), &o)) ||
        !as_pending(r, &o, above))
        return false;
    pending_task below = *above;
    return above->awaited == address || (pending_step_down(r, &below) && below.address == address);
}

bool pending_is_root(const pending_reader *r, const pending_task *task)
{
    pending_task above;
    return !step_up(r, task->address, task->next, &above);
}

bool pending_find_root(const pending_reader *r, uintptr_t address, size_t *steps,
                       pending_task *root)
{
    known_object o;
    if (!read_known(r, address, &o) || !flags_of(&o) ||
        !step_up(r, address, field(&o, HEAP_NEXT), root))
        return false;
    for (pending_task above; *steps; *root = above) {
        --*steps;
        if (!step_up(r, root->address, root->next, &above))
            return true;
    }
    return false;
}

static bool refers_to(const pending_reader *r, uintptr_t address, const pending_task *task,
                      unsigned depth)
{
    enum {
        FOLLOWED_WORDS = 4
    };
    heap_object o;
    if (!heap_object_read(address, &o))
        return false;
    for (size_t i = 1; i < o.size / sizeof *o.words; i++) {
        if (o.words[i] == task->address)
            return true;
    }
    for (size_t i = 1; depth && i <= FOLLOWED_WORDS && i < o.size / sizeof *o.words; i++) {
        if (refers_to(r, o.words[i], task, depth - 1))
            return true;
    }
    return false;
}

// The runtime's task has no reference to itself, but what it awaits has one.
bool pending_is_current(const pending_reader *r, const pending_task *task)
{
    if (task->kind != HEAP_RUNTIME_TASK)
        return task->kind != HEAP_TASK;
    return refers_to(r, task->resumer, task, 0) || refers_to(r, task->awaited, task, 1);
}
