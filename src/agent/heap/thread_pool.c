// Follows the thread pool's static fields to its counts and queues, and checks the class of each
// object on the way. The names are those of .NET 6 to 11.
#include "agent/heap/thread_pool.h"

#include "agent/heap/epoch.h"
#include "agent/heap/fields.h"
#include "agent/heap/method_table.h"
#include "agent/heap/objects.h"
#include "agent/heap/statics.h"
#include "agent/unwind/memory.h"

#include <string.h>

enum {
    MAX_SEGMENTS = 4096, // of a queue; each holds up to a million items
    MAX_QUEUES = 1 << 15,
    ATTEMPTS = 3,
};

#define ABSENT UINTPTR_MAX

// clang-format off
typedef enum {
    POOL, POOL_COUNTERS, STATICS, WORK, LOCAL_LIST, LOCAL_QUEUE, QUEUE, SEGMENT, SEGMENT_ENDS,
    TYPE_COUNT
} type_index;

static const char *const type_names[TYPE_COUNT] = {
    [POOL] = "System.Threading.PortableThreadPool",
    [POOL_COUNTERS] = "System.Threading.PortableThreadPool+CacheLineSeparated",
    [STATICS] = "System.Threading.ThreadPool",
    [WORK] = "System.Threading.ThreadPoolWorkQueue",
    [LOCAL_LIST] = "System.Threading.ThreadPoolWorkQueue+WorkStealingQueueList",
    [LOCAL_QUEUE] = "System.Threading.ThreadPoolWorkQueue+WorkStealingQueue",
    [QUEUE] = "System.Collections.Concurrent.ConcurrentQueue`1",
    [SEGMENT] = "System.Collections.Concurrent.ConcurrentQueueSegment`1",
    [SEGMENT_ENDS] = "System.Collections.Concurrent.PaddedHeadAndTail",
};

typedef enum {
    POOL_INSTANCE, POOL_SEPARATED, POOL_COUNTS,
    WORK_INSTANCE, WORK_ITEMS, WORK_HIGH_PRIORITY, WORK_LOW_PRIORITY, WORK_ASSIGNABLE,
    WORK_TIME_SENSITIVE, LOCAL_QUEUES, LOCAL_HEAD, LOCAL_TAIL,
    QUEUE_FIRST, SEGMENT_MASK, SEGMENT_NEXT, SEGMENT_HEAD_AND_TAIL, SEGMENT_HEAD, SEGMENT_TAIL,
    FIELD_COUNT
} field_index;

static const struct {
    type_index type;
    const char *name;
} fields[FIELD_COUNT] = {
    [POOL_INSTANCE] = {POOL, "ThreadPoolInstance"},
    [POOL_SEPARATED] = {POOL, "_separated"},
    [POOL_COUNTS] = {POOL_COUNTERS, "counts"},
    [WORK_INSTANCE] = {STATICS, "s_workQueue"},
    [WORK_ITEMS] = {WORK, "workItems"},
    [WORK_HIGH_PRIORITY] = {WORK, "highPriorityWorkItems"},
    [WORK_LOW_PRIORITY] = {WORK, "lowPriorityWorkItems"},
    [WORK_ASSIGNABLE] = {WORK, "_assignableWorkItemQueues"},
    [WORK_TIME_SENSITIVE] = {WORK, "timeSensitiveWorkQueue"}, // .NET 6 has it for those three
    [LOCAL_QUEUES] = {LOCAL_LIST, "s_queues|_queues"},
    [LOCAL_HEAD] = {LOCAL_QUEUE, "m_headIndex"},
    [LOCAL_TAIL] = {LOCAL_QUEUE, "m_tailIndex"},
    [QUEUE_FIRST] = {QUEUE, "_head"},
    [SEGMENT_MASK] = {SEGMENT, "_slotsMask"},
    [SEGMENT_NEXT] = {SEGMENT, "_nextSegment"},
    [SEGMENT_HEAD_AND_TAIL] = {SEGMENT, "_headAndTail"},
    [SEGMENT_HEAD] = {SEGMENT_ENDS, "Head"},
    [SEGMENT_TAIL] = {SEGMENT_ENDS, "Tail"},
};
// clang-format on

_Static_assert((int)TYPE_COUNT == THREAD_POOL_TYPES && (int)FIELD_COUNT == THREAD_POOL_FIELDS,
               "thread_pool.h has room for each");

/// After a step has failed, the later ones give 0.
typedef struct {
    cameo_scope *s;
    thread_pool_reader *known;
    uint32_t epoch;
    bool has_failed;
} reading;

static bool require(reading *r, bool condition)
{
    r->has_failed |= !condition;
    return !r->has_failed;
}

static const type_lookup *find_type(reading *r, type_index index)
{
    type_lookup *type = &r->known->types[index];
    return require(r, type_lookup_resolve(r->s, type, "System.Private.CoreLib", type_names[index]))
               ? type
               : NULL;
}

// 0 until the class has been initialised.
static uintptr_t read_static(reading *r, field_index index)
{
    uintptr_t *address = &r->known->fields[index], value = 0;
    const type_lookup *type = *address ? NULL : find_type(r, fields[index].type);
    if (type) {
        cameo_field_def token = heap_find_field(r->s, type, fields[index].name);
        *address = require(r, token.value) ? heap_static_address(r->s, type, token) : 0;
    }
    if (*address)
        require(r, memory_read_by_kernel(*address, &value, sizeof value));
    return value;
}

// In a struct that declares its layout. Its class could only be had by a call that may load it.
static size_t declared_offset(reading *r, field_index index)
{
    uintptr_t *offset = &r->known->fields[index];
    const type_lookup *type = *offset ? NULL : find_type(r, fields[index].type);
    cameo_field_def token =
        type ? heap_find_field(r->s, type, fields[index].name) : (cameo_field_def){0};
    if (token.value) {
        cameo_metadata md = cameo_get_module_metadata(r->s, type->module).value;
        cameo_field_offset_list all = cameo_md_get_class_layout(r->s, md, type->token).value.fields;
        for (size_t i = 0; i < all.count; i++)
            if (all.items[i].field.value == token.value && all.items[i].offset != UINT32_MAX)
                *offset = all.items[i].offset;
    }
    require(r, *offset != 0); // each of these structs starts with padding
    return *offset;
}

// An object of its class must have been read.
static bool has_field(reading *r, field_index index)
{
    uintptr_t *known = &r->known->fields[index];
    uintptr_t method_table = r->known->method_tables[fields[index].type];
    uint32_t offset = 0;
    if (!*known && method_table)
        *known =
            heap_fields_find(r->s, method_table, fields[index].name, &offset) ? offset : ABSENT;
    return *known && *known != ABSENT;
}

static size_t offset_of(reading *r, field_index index)
{
    return require(r, has_field(r, index)) ? r->known->fields[index] : 0;
}

// The runtime is asked about a MethodTable only if it came from an object that has not moved.
static bool read_object(reading *r, uintptr_t address, type_index index, heap_object *object)
{
    if (!require(r, !r->has_failed && heap_object_read(address, object)))
        return false;
    uintptr_t *known = &r->known->method_tables[index], found = heap_object_method_table(object);
    const type_lookup *type = *known ? NULL : find_type(r, index);
    if (type && heap_epoch_holds(r->epoch) && method_table_canonical(found)) {
        cameo_class_info2 info = cameo_get_class_id_info2(r->s, (cameo_class_id){found}).value;
        if (info.module.value == type->module.value && info.token.value == type->token.value)
            *known = found;
    }
    // On .NET 6 the queues differ in their type argument, but share their code and layout.
    return require(r, *known && (found == *known ||
                                 method_table_canonical(found) == method_table_canonical(*known)));
}

static uint32_t read_int(reading *r, const heap_object *object, size_t offset)
{
    uint32_t value = 0;
    if (offset + sizeof value <= object->size)
        memcpy(&value, (const char *)object->words + offset, sizeof value);
    else
        require(r, memory_read_by_kernel(object->address + offset, &value, sizeof value));
    return value;
}

// The two ends count up without a limit. A segment that takes no more items has twice its length
// added to its tail.
static int64_t count_segment(reading *r, const heap_object *segment)
{
    size_t ends = offset_of(r, SEGMENT_HEAD_AND_TAIL);
    uint32_t length = read_int(r, segment, offset_of(r, SEGMENT_MASK)) + 1;
    uint32_t head = read_int(r, segment, ends + declared_offset(r, SEGMENT_HEAD));
    uint32_t count = read_int(r, segment, ends + declared_offset(r, SEGMENT_TAIL)) - head;
    count -= count >= 2 * length ? 2 * length : 0;
    return require(r, count <= length) ? count : 0;
}

static int64_t count_global_queue(reading *r, uintptr_t address)
{
    heap_object object;
    if (!read_object(r, address, QUEUE, &object))
        return 0;
    int64_t count = 0;
    uintptr_t next = heap_object_reference(&object, offset_of(r, QUEUE_FIRST));
    for (int i = 0; require(r, i < MAX_SEGMENTS) && read_object(r, next, SEGMENT, &object); i++) {
        count += count_segment(r, &object);
        next = heap_object_reference(&object, offset_of(r, SEGMENT_NEXT));
        if (!next)
            break;
    }
    return count;
}

// A runtime may lack the field, or leave it null.
static int64_t count_optional_queue(reading *r, const heap_object *work, field_index index)
{
    uintptr_t queue = has_field(r, index) ? heap_object_reference(work, offset_of(r, index)) : 0;
    return queue ? count_global_queue(r, queue) : 0;
}

static int64_t count_local_queue(reading *r, uintptr_t address)
{
    heap_object queue;
    if (!read_object(r, address, LOCAL_QUEUE, &queue))
        return 0;
    int64_t head = (int32_t)read_int(r, &queue, offset_of(r, LOCAL_HEAD));
    int64_t tail = (int32_t)read_int(r, &queue, offset_of(r, LOCAL_TAIL));
    return tail > head ? tail - head : 0;
}

static int64_t count_each(reading *r, uintptr_t array, int64_t (*count_one)(reading *, uintptr_t))
{
    enum {
        BATCH = 256
    };
    uintptr_t queues[BATCH], header[2];
    if (!require(r, memory_read_by_kernel(array, header, sizeof header) &&
                        (uint32_t)header[1] <= MAX_QUEUES))
        return 0;
    int64_t count = 0;
    for (size_t i = 0, length = (uint32_t)header[1]; i < length && !r->has_failed; i++) {
        size_t size = (length - i < BATCH ? length - i : BATCH) * sizeof *queues;
        if (i % BATCH != 0 ||
            require(
                r, memory_read_by_kernel(array + sizeof header + i * sizeof *queues, queues, size)))
            count += count_one(r, queues[i % BATCH]);
    }
    return count;
}

static int64_t count_queued(reading *r)
{
    heap_object work;
    if (!read_object(r, read_static(r, WORK_INSTANCE), WORK, &work))
        return 0;
    int64_t count = count_global_queue(r, heap_object_reference(&work, offset_of(r, WORK_ITEMS)));
    count += count_optional_queue(r, &work, WORK_LOW_PRIORITY);
    count += count_optional_queue(r, &work, WORK_TIME_SENSITIVE);
    if (!has_field(r, WORK_TIME_SENSITIVE)) {
        count +=
            count_global_queue(r, heap_object_reference(&work, offset_of(r, WORK_HIGH_PRIORITY)));
        count += count_each(r, heap_object_reference(&work, offset_of(r, WORK_ASSIGNABLE)),
                            count_global_queue);
    }
    uintptr_t local_queues = read_static(r, LOCAL_QUEUES); // none until a thread first takes work
    return count + (local_queues ? count_each(r, local_queues, count_local_queue) : 0);
}

// The counts are 16-bit parts of one word.
static void read_threads(reading *r, thread_pool_state *state)
{
    heap_object pool;
    if (!read_object(r, read_static(r, POOL_INSTANCE), POOL, &pool))
        return;
    uint32_t counts =
        read_int(r, &pool, offset_of(r, POOL_SEPARATED) + declared_offset(r, POOL_COUNTS));
    if (!require(r, heap_epoch_holds(r->epoch)))
        return;
    state->threads = counts >> 16 & INT16_MAX;
    state->busy = counts & INT16_MAX;
}

thread_pool_state thread_pool_read(cameo_scope *s, thread_pool_reader *reader)
{
    thread_pool_state state = {THREAD_POOL_UNKNOWN, THREAD_POOL_UNKNOWN, THREAD_POOL_UNKNOWN};
    cameo_mark mark = cameo_scope_mark(s);
    for (int i = 0; i < ATTEMPTS && heap_epoch() % 2 == 0; i++) {
        reading r = {s, reader, heap_epoch(), false};
        if (state.threads == THREAD_POOL_UNKNOWN)
            read_threads(&r, &state);
        if (state.queued != THREAD_POOL_UNKNOWN)
            continue;
        r.has_failed = false;
        int64_t queued = count_queued(&r);
        if (require(&r, heap_epoch_holds(r.epoch)))
            state.queued = queued;
    }
    cameo_scope_reset(s, mark);
    return state;
}
