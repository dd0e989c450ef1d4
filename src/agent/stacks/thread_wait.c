// Searches the words of the frames that wait for the object that they wait for. Other words refer
// to other locks, or are left from earlier calls. So an object counts only if its handle is the one
// whose address the runtime has passed down, and no other object passes that test.
#include "agent/stacks/thread_wait.h"

#include "agent/async/candidates.h"
#include "agent/base/os.h"
#include "agent/sources/blocked_monitor.h"
#include "agent/stacks/named_objects.h"
#include "agent/stacks/runtime_threads.h"
#include "agent/stacks/task_waiters.h"
#include "agent/stacks/wait_frames.h"
#include "agent/stacks/waited_object.h"

#include <string.h>

#define THREADING "System.Threading."

enum {
    MAX_WORDS = 1024,
    READERS_MASK = 0x0fffffff, // of a ReaderWriterLockSlim's _owners
};

typedef struct {
    cameo_scope *scope;
    stack_view view;
    size_t count;
    uintptr_t words[MAX_WORDS]; // from the leaf
} wait_words;

static bool is_waited_handle(const wait_words *w, uintptr_t handle)
{
    for (size_t i = 0; handle && i < w->count; i++) {
        if (w->words[i] == handle &&
            words_include(w->words, i, w->view.stack_pointers[0] + i * sizeof handle))
            return true;
    }
    return false;
}

// Returns the handle of a WaitHandle that is waited for; otherwise 0.
static uintptr_t waited_handle(const wait_words *w, const named_object *o)
{
    named_object safe;
    if (!named_object_follow(w->scope, o, "_waitHandle", &safe) ||
        !words_include(w->words, w->count, safe.object.address))
        return 0;
    uintptr_t handle = named_object_word(w->scope, &safe, "handle");
    return is_waited_handle(w, handle) ? handle : 0;
}

static bool waits_for_field(const wait_words *w, const named_object *o, const char *field)
{
    named_object event;
    return named_object_follow(w->scope, o, field, &event) && waited_handle(w, &event);
}

static void set_holder(found_wait *wait, uint32_t tid)
{
    wait->holder = tid && os_thread_exists(tid) ? tid : 0;
    wait->holder_has_exited = tid && !wait->holder;
}

// Each of these three returns whether the object is the one that is waited for.
typedef bool wait_test(const wait_words *w, const named_object *o, found_wait *wait);

static bool test_handle(const wait_words *w, const named_object *o, found_wait *wait)
{
    wait->lock = waited_handle(w, o);
    return wait->lock != 0;
}

// A word may lead to a copy of the lock that a collection has left, so it is known by its handle.
static bool test_lock(const wait_words *w, const named_object *o, found_wait *wait)
{
    named_object event;
    if (strcmp(o->type, THREADING "Lock") != 0 ||
        !named_object_follow(w->scope, o, "_waitEvent", &event) || !test_handle(w, &event, wait))
        return false;
    set_holder(wait, (uint32_t)named_object_int32(w->scope, o, "_owningThreadId"));
    return true;
}

// A reader waits for the writer. A writer also waits for the thread that may upgrade, and for the
// readers, whose ids the lock does not keep.
static bool test_reader_writer(const wait_words *w, const named_object *o, found_wait *wait)
{
    cameo_scope *s = w->scope;
    bool reads = waits_for_field(w, o, "_readEvent");
    bool upgrades = waits_for_field(w, o, "_waitUpgradeEvent");
    bool may_upgrade = waits_for_field(w, o, "_upgradeEvent");
    if (reads + upgrades + may_upgrade + waits_for_field(w, o, "_writeEvent") != 1)
        return false;
    wait->kind = reads || may_upgrade ? STACKS_WAIT_READ_LOCK : STACKS_WAIT_WRITE_LOCK;
    int32_t owner = named_object_int32(s, o, "_writeLockOwnerId");
    if (owner <= 0 && !reads && !upgrades)
        owner = named_object_int32(s, o, "_upgradeLockOwnerId");
    uint32_t readers = (uint32_t)named_object_int32(s, o, "_owners") & READERS_MASK;
    if (owner > 0)
        wait->holder = runtime_threads_with_managed_id((uint32_t)owner, &wait->holder_has_exited);
    else
        wait->readers = readers - (upgrades && readers);
    wait->lock = named_object_word(s, o, "_lockID");
    return true;
}

static bool may_be_new_object(const wait_words *w, size_t index)
{
    return stack_view_may_be_object(&w->view, w->words[index]) &&
           !words_include(w->words, index, w->words[index]);
}

static found_wait find_only_object(const wait_words *w, stacks_wait_kind kind, wait_test *test)
{
    found_wait found = {.kind = kind};
    for (size_t i = 0; i < w->count; i++) {
        named_object o;
        if (!may_be_new_object(w, i) || !named_object_read(w->scope, w->words[i], &o))
            continue;
        found_wait wait = {kind, o.type, .lock = o.object.address};
        if (!test(w, &o, &wait))
            continue;
        if (found.type && (found.lock != wait.lock || found.holder != wait.holder))
            return (found_wait){.kind = kind};
        found = wait;
    }
    return found;
}

// The runtime keeps the monitor's object on the stack meanwhile.
static const char *type_with_index(const wait_words *w, uint32_t index)
{
    named_object o;
    for (size_t i = w->count; i-- > 0;) {
        if (may_be_new_object(w, i) && blocked_monitor_index_of(w->words[i]) == index &&
            named_object_read(w->scope, w->words[i], &o))
            return o.type;
    }
    return NULL;
}

// For when the JIT has inlined the frames that would show it.
static bool is_event_of_task(const wait_words *w, uint32_t index)
{
    named_object o;
    for (size_t i = 0; i < w->count; i++) {
        if (may_be_new_object(w, i) && named_object_read(w->scope, w->words[i], &o) &&
            task_waiters_monitor_of(w->scope, &o) == index)
            return true;
    }
    return false;
}

static found_wait describe_monitor(const wait_words *w, blocked_monitor monitor,
                                   stacks_wait_kind kind)
{
    found_wait wait = {monitor.awaits_pulse ? kind : STACKS_WAIT_MONITOR, .lock = monitor.index,
                       .holder = monitor.holder, .holder_has_exited = monitor.holder_has_exited};
    if (wait.kind == STACKS_WAIT_NONE)
        wait.kind = STACKS_WAIT_PULSE;
    if (wait.kind == STACKS_WAIT_EVENT && is_event_of_task(w, monitor.index))
        wait.kind = STACKS_WAIT_TASK;
    if (wait.kind == STACKS_WAIT_MONITOR || wait.kind == STACKS_WAIT_PULSE)
        wait.type = type_with_index(w, monitor.index);
    return wait;
}

static uint32_t find_joined(const wait_words *w)
{
    uint32_t found = 0;
    for (size_t i = 0; i < w->count; i++) {
        uintptr_t handle = 0;
        uint32_t tid =
            may_be_new_object(w, i) ? runtime_threads_with_record(w->words[i], &handle) : 0;
        if (!tid || tid == w->view.tid || !is_waited_handle(w, handle))
            continue;
        if (found)
            return 0;
        found = tid;
    }
    return found && os_thread_exists(found) ? found : 0;
}

// Before .NET 9, Thread.Join may have no managed frame.
static found_wait describe_join(const wait_words *w, stacks_wait_kind kind, uintptr_t futex)
{
    uint32_t joined = find_joined(w);
    if (!joined || (kind != STACKS_WAIT_JOIN && !waited_object_find(w->view.tid, futex).address))
        return (found_wait){.kind = kind};
    return (found_wait){STACKS_WAIT_JOIN, .lock = joined, .holder = joined};
}

static found_wait describe_handle(const wait_words *w, uintptr_t futex)
{
    waited_object object = waited_object_find(w->view.tid, futex);
    if (object.owner) {
        found_wait wait = {STACKS_WAIT_MUTEX, THREADING "Mutex", .lock = object.address};
        wait.holder = os_thread_exists(object.owner) ? object.owner : 0;
        return wait;
    }
    found_wait wait = find_only_object(w, STACKS_WAIT_HANDLE, test_handle);
    if (wait.type && strcmp(wait.type, THREADING "Mutex") == 0)
        wait.kind = STACKS_WAIT_MUTEX;
    return wait;
}

static found_wait describe(const wait_words *w, stacks_wait_kind kind, thread_position position,
                           uintptr_t record)
{
    blocked_monitor monitor;
    if (position.futex && blocked_monitor_find(w->view.tid, record, position.sp, &monitor))
        return describe_monitor(w, monitor, kind);
    uintptr_t lock = 0;
    uint32_t holder =
        kind == STACKS_WAIT_NONE ? runtime_threads_initializer(record, position.futex, &lock) : 0;
    if (holder)
        return (found_wait){STACKS_WAIT_STATIC_CONSTRUCTOR, .lock = lock, .holder = holder};
    switch (kind) {
    case STACKS_WAIT_LOCK:
        return find_only_object(w, kind, test_lock);
    case STACKS_WAIT_WRITE_LOCK:
        return find_only_object(w, kind, test_reader_writer);
    case STACKS_WAIT_HANDLE:
        return describe_handle(w, position.futex);
    case STACKS_WAIT_JOIN:
    case STACKS_WAIT_NONE:
        return describe_join(w, kind, position.futex);
    default:
        return (found_wait){.kind = kind};
    }
}

found_wait thread_wait_find(cameo_scope *s, const thread_stack *stack, uintptr_t record)
{
    if (!stack->walk.has_managed)
        return (found_wait){.kind = STACKS_WAIT_NONE};
    wait_words w = {s, .view = thread_stack_view(stack)};
    wait_frames frames = wait_frames_find(s, &w.view);
    if (!runtime_threads_are_known())
        return (found_wait){.kind = frames.kind};
    w.count = stack_view_read(&w.view, stack->position.sp, frames.end, w.words, MAX_WORDS);
    found_wait wait = describe(&w, frames.kind, stack->position, record);
    if (wait.kind == STACKS_WAIT_TASK)
        wait.type = runtime_threads_context(s, record);
    if (wait.holder == stack->tid) // it has the lock, and has yet to run
        wait.holder = 0;
    return wait;
}
