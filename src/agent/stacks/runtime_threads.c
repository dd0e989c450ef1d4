// Keeps the runtime's list of threads, and reads the first words of its private class Thread.
#include "agent/stacks/runtime_threads.h"

#include "agent/async/candidates.h"
#include "agent/base/thread_list.h"
#include "agent/host/helper_thread.h"
#include "agent/requests/traces.h"
#include "agent/stacks/named_objects.h"
#include "agent/unwind/code_index.h"
#include "agent/unwind/memory.h"
#include "util/hash_map.h"

#include <pthread.h>
#include <stdio.h>

enum {
    LAST_KNOWN_LAYOUT = 10,
    RECORD_WORDS = 96,
    LONG_RECORD_WORDS = 192,
    MAX_LOCK_SIZE = 256,
    SEARCHED_WORDS = 512, // at each end of the managed frames
    MAX_STACK_SIZE = 1 << 30,
};

// From .NET 9. Before, the class has a table of virtual methods, and a domain ahead of its id.
typedef struct {
    uint32_t state, is_cooperative;
    uintptr_t frame;
    uint32_t managed_id;
} record_start;

static unsigned major;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static hash_map records, threads_by_record, threads_by_managed_id; // the second: handle << 32 | id
static hash_map destroyed;
static bool is_wanted, is_listed, has_lost_destroyed;
static atomic_bool is_listing, has_new_threads;
static _Atomic uint32_t helper;

bool runtime_threads_are_known(void)
{
    return major <= LAST_KNOWN_LAYOUT;
}

static bool read_start(uintptr_t record, record_start *start)
{
    const size_t word = sizeof(uintptr_t);
    if (!record || !runtime_threads_are_known())
        return false;
    if (major >= 9)
        return memory_read(record, start, sizeof *start);
    return memory_read(record + word, start, sizeof *start) &&
           memory_read(record + 4 * word, &start->managed_id, sizeof start->managed_id);
}

static bool add(uint32_t tid, uintptr_t record, uintptr_t handle)
{
    record_start start = {0};
    read_start(record, &start);
    return hash_map_set(&records, tid, record) &&
           hash_map_set(&threads_by_record, record, (uint64_t)handle << 32 | tid) &&
           hash_map_set(&threads_by_managed_id, start.managed_id, start.managed_id ? tid : 0);
}

// The lock keeps a listed thread from being destroyed.
static void list(cameo_scope *s, void *unused)
{
    (void)unused;
    helper = os_thread_id();
    cameo_thread_id_list_result threads = cameo_enum_threads(s);
    pthread_mutex_lock(&lock);
    is_listed = is_wanted && cameo_succeeded(threads.hr) && !has_lost_destroyed;
    for (size_t i = 0; is_listed && i < threads.value.count; i++) {
        cameo_thread_id id = threads.value.items[i];
        if (!hash_map_get(&destroyed, id.value))
            is_listed = add(cameo_get_thread_info(s, id).value, id.value,
                            (uintptr_t)cameo_get_handle_from_thread(s, id).value);
    }
    is_listing = false;
    pthread_mutex_unlock(&lock);
}

void runtime_threads_start(unsigned runtime_major)
{
    pthread_mutex_lock(&lock);
    major = runtime_major;
    is_wanted = true;
    is_listing = true;
    is_listed = has_lost_destroyed = false;
    has_new_threads = false;
    pthread_mutex_unlock(&lock);
    if (!helper_thread_start(list, NULL))
        is_listing = false;
}

bool runtime_threads_is_listing(void)
{
    return is_listing;
}

bool runtime_threads_is_blocked(void)
{
    return is_listing && thread_list_position(helper, &(thread_position){0}) != THREAD_RUNNING;
}

static uint64_t get(const hash_map *map, uint64_t key)
{
    pthread_mutex_lock(&lock);
    uint64_t value = hash_map_get(map, key);
    pthread_mutex_unlock(&lock);
    return value;
}

bool runtime_threads_has(uint32_t tid)
{
    return get(&records, tid) != 0;
}

// A record holds its thread's id, and side by side the two ends of its stack.
static bool is_record_of(const stack_view *view, uintptr_t address)
{
    uintptr_t words[RECORD_WORDS], sp = view->stack_pointers[0];
    record_start start;
    if (!stack_view_may_be_object(view, address) || !memory_read(address, words, sizeof words) ||
        !words_include(words, RECORD_WORDS, view->tid) || !read_start(address, &start) ||
        start.is_cooperative > 1 || !start.managed_id)
        return false;
    for (size_t i = 0; i + 1 < RECORD_WORDS; i++) {
        uintptr_t top = words[i], bottom = words[i + 1];
        if (bottom < sp && sp < top && top - bottom < MAX_STACK_SIZE &&
            (start.frame == UINTPTR_MAX || (bottom < start.frame && start.frame < top)))
            return true;
    }
    return false;
}

static uintptr_t search_frames(const stack_view *view, size_t from, size_t to)
{
    uintptr_t words[SEARCHED_WORDS];
    size_t count = stack_view_read(view, stack_view_frame_start(view, from),
                                   stack_view_frame_start(view, to), words, SEARCHED_WORDS);
    for (size_t i = 0; i < count; i++) {
        if (!words_include(words, i, words[i]) && is_record_of(view, words[i]))
            return words[i];
    }
    return 0;
}

static bool is_in_library(code_frame frame)
{
    const code_entry *code = frame.bits & CODE_FRAME_IS_ADDRESS
                                 ? NULL
                                 : code_index_get(frame.bits >> CODE_FRAME_OFFSET_BITS);
    return !code || code->kind == CODE_LIBRARY;
}

// The runtime's frames that called the oldest managed one have it, and often those at the leaf.
static uintptr_t search(const stack_view *view)
{
    size_t callers = view->count;
    while (callers && is_in_library(view->frames[callers - 1]))
        callers--;
    if (!callers)
        return 0;
    uintptr_t record = search_frames(view, callers, view->count);
    return record ? record : search_frames(view, 0, callers);
}

uintptr_t runtime_threads_record(const stack_view *view)
{
    uintptr_t record = get(&records, view->tid);
    if (record || !(record = search(view)))
        return record;
    pthread_mutex_lock(&lock);
    add(view->tid, record, 0);
    pthread_mutex_unlock(&lock);
    return record;
}

bool runtime_threads_is_cooperative(uintptr_t record)
{
    record_start start;
    return read_start(record, &start) && start.is_cooperative == 1;
}

// An id may have gone to a new thread.
uint32_t runtime_threads_with_managed_id(uint32_t managed_id, bool *has_exited)
{
    pthread_mutex_lock(&lock);
    uint32_t tid = (uint32_t)hash_map_get(&threads_by_managed_id, managed_id);
    tid = tid && os_thread_exists(tid) ? tid : 0;
    *has_exited = !tid && is_listed && !has_new_threads;
    pthread_mutex_unlock(&lock);
    return tid;
}

uint32_t runtime_threads_with_record(uintptr_t record, uintptr_t *handle)
{
    uint64_t both = get(&threads_by_record, record);
    *handle = both >> 32;
    return (uint32_t)both;
}

// A record points to the DeadlockAwareLock that its thread waits for. That starts with its holder's
// record, and the mutex follows soon after.
uint32_t runtime_threads_initializer(uintptr_t record, uintptr_t futex, uintptr_t *wanted)
{
    uintptr_t words[LONG_RECORD_WORDS], holder;
    if (!record || !futex || !memory_read(record, words, sizeof words))
        return 0;
    for (size_t i = 0; i < LONG_RECORD_WORDS; i++) {
        if (futex - words[i] >= MAX_LOCK_SIZE || !memory_read(words[i], &holder, sizeof holder))
            continue;
        uint32_t tid = (uint32_t)get(&threads_by_record, holder);
        *wanted = words[i];
        if (tid && holder != record && os_thread_exists(tid))
            return tid;
    }
    return 0;
}

void runtime_threads_read_name(cameo_scope *s, uintptr_t record, char *name, size_t size)
{
    named_object thread;
    char whole[READER_MAX_UNITS];
    if (record && named_object_read(s, traces_thread_object(record), &thread) &&
        reader_string(&(object_reader){0}, named_object_word(s, &thread, "_name"), whole,
                      sizeof whole) &&
        *whole)
        (void)snprintf(name, size, "%s", whole);
}

const char *runtime_threads_context(cameo_scope *s, uintptr_t record)
{
    named_object o;
    return record && named_object_read(s, traces_thread_object(record), &o) &&
                   named_object_follow(s, &o, "_synchronizationContext", &o)
               ? o.type
               : NULL;
}

void runtime_threads_stop(void)
{
    pthread_mutex_lock(&lock);
    is_wanted = false;
    hash_map_clear(&records);
    hash_map_clear(&threads_by_record);
    hash_map_clear(&threads_by_managed_id);
    hash_map_clear(&destroyed);
    pthread_mutex_unlock(&lock);
}

void runtime_threads_on_created(void)
{
    has_new_threads = true;
}

void runtime_threads_on_destroyed(cameo_thread_id thread)
{
    pthread_mutex_lock(&lock);
    if (is_wanted && is_listing && !hash_map_set(&destroyed, thread.value, true))
        has_lost_destroyed = true;
    pthread_mutex_unlock(&lock);
}
