// Searches a thread's stack for the record of a monitor that the runtime keeps there for debuggers.
// A record from an earlier wait may remain; only the present one is pointed to by the runtime's
// Thread object, whose address is on the stack too.
#include "agent/sources/blocked_monitor.h"

#include "agent/base/os.h"
#include "agent/unwind/memory.h"

#include <string.h>

enum {
    STACK_WORDS = 384,  // the record is about 220 from the kernel
    THREAD_WORDS = 192, // of the Thread object
    TYPE_PULSE = 1,
    MAX_USERS = 1 << 16,
    IS_LOCKED = 1,
    MAX_THREAD_ID = 1 << 22, // the kernel's limit; the runtime has larger marks for a dead thread
    // In an object's header.
    INDEX_MASK = (1 << 26) - 1,
    IS_HASH = 1 << 26,
    IS_HASH_OR_INDEX = 1 << 27,
};

// The runtime's DebugBlockingItem.
typedef struct {
    uintptr_t monitor, app_domain;
    uint32_t type, timeout;
} blocking_item;

// The start of its AwareLock.
typedef struct {
    uint32_t state, recursion;
    uintptr_t holder, holder_tid;
    uint32_t users, index;
} aware_lock;

static bool may_be_on_heap(uintptr_t word, uintptr_t sp)
{
    enum {
        NEAR_THE_STACK = 64 * 1024
    };
    return word >> 16 != 0 && word >> 48 == 0 && word % sizeof word == 0 &&
           word - (sp - NEAR_THE_STACK) >= 2 * (uintptr_t)NEAR_THE_STACK;
}

static bool holds(const uintptr_t *words, size_t count, uintptr_t wanted)
{
    for (size_t i = 0; i < count; i++) {
        if (words[i] == wanted)
            return true;
    }
    return false;
}

static bool is_present(uint32_t tid, uintptr_t sp, const uintptr_t *stack, size_t position)
{
    for (size_t i = 0; i < position; i++) {
        uintptr_t thread[THREAD_WORDS];
        if (may_be_on_heap(stack[i], sp) && !holds(stack, i, stack[i]) &&
            memory_read(stack[i], thread, sizeof thread) && holds(thread, THREAD_WORDS, tid) &&
            holds(thread, THREAD_WORDS, sp + position * sizeof *stack))
            return true;
    }
    return false;
}

static blocked_monitor describe(blocking_item item, aware_lock lock)
{
    blocked_monitor found = {.awaits_pulse = item.type == TYPE_PULSE,
                             .index = lock.index & INDEX_MASK};
    uint32_t holder = (uint32_t)lock.holder_tid;
    if (found.awaits_pulse || !(lock.state & IS_LOCKED) || !lock.holder)
        return found;
    found.holder = holder && holder <= MAX_THREAD_ID && os_thread_exists(holder) ? holder : 0;
    found.holder_has_exited = !found.holder;
    return found;
}

bool blocked_monitor_find(uint32_t tid, uintptr_t thread, uintptr_t sp, blocked_monitor *found)
{
    uintptr_t stack[STACK_WORDS], record[THREAD_WORDS];
    if (!memory_read(sp, stack, sizeof stack))
        return false;
    bool has_record = thread && memory_read(thread, record, sizeof record);
    for (size_t i = 0; i * sizeof *stack + sizeof(blocking_item) <= sizeof stack; i++) {
        blocking_item item;
        memcpy(&item, &stack[i], sizeof item);
        aware_lock lock;
        if (item.type > TYPE_PULSE || !may_be_on_heap(item.monitor, sp) ||
            !may_be_on_heap(item.app_domain, sp) ||
            (has_record && !holds(record, THREAD_WORDS, sp + i * sizeof *stack)) ||
            !memory_read(item.monitor, &lock, sizeof lock) || !lock.index || !lock.users ||
            lock.users > MAX_USERS || (!has_record && !is_present(tid, sp, stack, i)))
            continue;
        *found = describe(item, lock);
        return true;
    }
    return false;
}

uint32_t blocked_monitor_index_of(uintptr_t object)
{
    uint32_t header = 0;
    return object && memory_read_by_kernel(object - sizeof header, &header, sizeof header) &&
                   (header & (IS_HASH_OR_INDEX | IS_HASH)) == IS_HASH_OR_INDEX
               ? header & INDEX_MASK
               : 0;
}
