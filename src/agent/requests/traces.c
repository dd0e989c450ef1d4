// Goes from the runtime's record of a thread to its Thread object, its ExecutionContext, and the
// Activity among the values of its AsyncLocals.
#include "agent/requests/traces.h"

#include "agent/heap/objects.h"
#include "agent/unwind/memory.h"

#include <stdatomic.h>

enum {
    MAX_LOCALS = 16,     // past that the framework keeps them in a dictionary
    THREAD_WORDS = 128,  // of the runtime's record; the handle is among them
    MAX_SEARCHES = 2048, // each may meet a thread that has no object yet
};

// Where the runtime's record of a thread holds the handle of its Thread object; 0 until known.
static _Atomic size_t handle_offset;
static atomic_int searches;

// Ids are random, so a branch on a digit would often be mispredicted.
static bool is_digit(char c)
{
    return ((unsigned)(c - '0') < 10) + ((unsigned)(c - 'a') < 6);
}

static int digit_value(char c)
{
    return (c & 0xF) + 9 * (c >> 6);
}

static bool read_digits(object_reader *r, uintptr_t string, char *digits, size_t count)
{
    size_t valid = 0;
    reader_string(r, string, digits, count + 1);
    while (is_digit(digits[valid]))
        valid++;
    return valid == count;
}

bool traces_read_id(object_reader *r, uintptr_t activity, uint8_t id[TRACE_ID_DIGITS / 2])
{
    char digits[TRACE_ID_DIGITS + 1];
    if (!read_digits(r, reader_expect(r, activity, HEAP_ACTIVITY).at[ACTIVITY_TRACE], digits,
                     TRACE_ID_DIGITS))
        return false;
    for (size_t i = 0; i < TRACE_ID_DIGITS / 2; i++)
        id[i] = (uint8_t)(digit_value(digits[2 * i]) * 16 + digit_value(digits[2 * i + 1]));
    return true;
}

// The values of a context's AsyncLocals, each after its key.
static size_t read_locals(object_reader *r, uintptr_t address, uintptr_t pairs[MAX_LOCALS][2])
{
    object_fields map = reader_object(r, address);
    if (map.kind == HEAP_LOCALS_ARRAY)
        return reader_array(r, map.at[0], 2, *pairs, MAX_LOCALS);
    size_t count = map.kind == HEAP_LOCALS ? HEAP_MAX_FIELDS : 0;
    for (size_t i = 0; i < count; i++)
        pairs[i][1] = map.at[i];
    return count;
}

void traces_of_context(object_reader *r, uintptr_t context, trace_ids *ids)
{
    uintptr_t pairs[MAX_LOCALS][2];
    size_t count = read_locals(r, reader_expect(r, context, HEAP_EXECUTION_CONTEXT).at[0], pairs);
    for (size_t i = 0; i < count; i++) {
        object_fields activity = reader_object(r, pairs[i][1]);
        if (activity.kind == HEAP_ACTIVITY && !activity.at[ACTIVITY_DURATION] &&
            read_digits(r, activity.at[ACTIVITY_TRACE], ids->trace_id, TRACE_ID_DIGITS) &&
            read_digits(r, activity.at[ACTIVITY_SPAN], ids->span_id, SPAN_ID_DIGITS))
            return;
    }
    ids->trace_id[0] = ids->span_id[0] = '\0';
}

static uintptr_t word_at(uintptr_t address)
{
    uintptr_t word;
    return heap_may_be_pointer(address) && memory_read_by_kernel(address, &word, sizeof word) ? word
                                                                                              : 0;
}

// The object refers back to the record, which proves that it is the right one.
static bool read_thread(object_reader *r, uintptr_t thread, uintptr_t handle, object_fields *object)
{
    *object = reader_expect(r, word_at(handle), HEAP_THREAD);
    return object->at[THREAD_RECORD] == thread;
}

// A weak handle and a strong one lie side by side. One word alone could point to a variable, which
// would not always hold an object.
static size_t find_handle_offset(object_reader *r, uintptr_t thread)
{
    object_fields object;
    uintptr_t words[THREAD_WORDS];
    size_t count = memory_read_by_kernel(thread, words, sizeof words) ? THREAD_WORDS : 0;
    for (size_t i = 1; i + 1 < count; i++) {
        if (read_thread(r, thread, words[i], &object) && words[i + 1] != words[i] &&
            word_at(words[i + 1]) == word_at(words[i])) {
            handle_offset = i * sizeof(uintptr_t);
            return i * sizeof(uintptr_t);
        }
    }
    return 0;
}

static uintptr_t find_handle(uintptr_t thread)
{
    object_reader r = {0};
    size_t offset = handle_offset;
    if (!offset && searches < MAX_SEARCHES && ++searches)
        offset = find_handle_offset(&r, thread);
    uintptr_t handle = offset ? word_at(thread + offset) : 0;
    return read_thread(&r, thread, handle, &(object_fields){0}) ? handle : 0;
}

uintptr_t traces_thread_object(uintptr_t thread)
{
    return word_at(find_handle(thread));
}

// Once it is known to be a handle, it holds null or an object.
void traces_of_thread(object_reader *r, managed_thread *thread, trace_ids *ids)
{
    uintptr_t id = thread ? thread->id : 0, handle = id ? thread->handle : 0;
    if (id && !handle)
        thread->handle = handle = find_handle(id);
    object_fields object;
    bool is_read = handle && read_thread(r, id, handle, &object);
    if (handle && !is_read)
        thread->handle = 0;
    traces_of_context(r, is_read ? object.at[THREAD_CONTEXT] : 0, ids);
}
