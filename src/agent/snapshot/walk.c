// Packs the objects of each event, asking the runtime for the place of each of their references.
#include "agent/snapshot/walk.h"

#include "agent/snapshot/delegates.h"
#include "agent/snapshot/ranges.h"
#include "agent/unwind/memory.h"
#include "recording/heap_objects.h"
#include "util/hash_map.h"

#include <sys/mman.h>

enum {
    ROOT_ON_STACK,
    ROOT_IN_FINALIZER_QUEUE,
    ROOT_IN_HANDLE,
};

static struct {
    walk_result *result;
    heap_packer packer;
    hash_map type_ids;      // by class, and for a delegate also by class and code
    uint32_t next_index[3]; // of the three events
    snapshot_type *type;    // of the last object
    uint64_t references, bytes, frozen_bytes;
    bool is_frozen; // the last object
} walk;

walk_result *walk_result_new(void)
{
    void *pages = mmap(NULL, sizeof(walk_result), PROT_READ | PROT_WRITE,
                       MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void walk_result_free(walk_result *result)
{
    if (result)
        munmap(result, sizeof *result);
}

void walk_begin(walk_result *result, recording_writer *writer)
{
    result->status = WALK_UNFINISHED;
    result->objects = 0;
    result->type_count = result->stack_root_count = 0;
    memset(&walk, 0, sizeof walk);
    walk.result = result;
    walk.packer.writer = writer;
}

static void fail(walk_status status)
{
    if (walk.result->status == WALK_UNFINISHED)
        walk.result->status = status;
}

static void add_root(cursor *item)
{
    uint64_t object = cursor_u64(item);
    uint8_t place = cursor_u8(item);
    uint32_t flags = cursor_u32(item);
    cameo_function_id method = {cursor_u64(item)};
    walk_result *result = walk.result;
    if (place == ROOT_IN_HANDLE && !result->has_scanned_stacks)
        result->has_scanned_stacks = true;
    if (!object || flags & CAMEO_GC_ROOT_WEAKREF)
        return;
    if (place == ROOT_ON_STACK && result->stack_root_count < WALK_MAX_STACK_ROOTS) {
        result->stack_roots[result->stack_root_count++] = (stack_root){
            .object = object, .method = method, .is_interior = flags & CAMEO_GC_ROOT_INTERIOR};
        return;
    }
    recording_root_kind kind = place == ROOT_ON_STACK             ? RECORDING_ROOT_STACK
                               : place == ROOT_IN_FINALIZER_QUEUE ? RECORDING_ROOT_FINALIZER_QUEUE
                               : place != ROOT_IN_HANDLE          ? RECORDING_ROOT_OTHER
                               : flags & CAMEO_GC_ROOT_PINNING    ? RECORDING_ROOT_PINNED_HANDLE
                                                                  : RECORDING_ROOT_HANDLE;
    recording_write(walk.packer.writer, &(recording_heap_root){.kind = kind, .object = object});
}

static void add_dependent_handle(cursor *item)
{
    recording_heap_root root = {.kind = RECORDING_ROOT_DEPENDENT_HANDLE, .key = cursor_u64(item)};
    root.object = cursor_u64(item);
    cursor_u64(item); // the handle
    if (root.key && root.object)
        recording_write(walk.packer.writer, &root);
}

// NULL if it cannot be added.
static snapshot_type *find_type(cameo_class_id class_id, uintptr_t code)
{
    walk_result *result = walk.result;
    uint64_t key = code ? hash_mix(class_id.value) ^ code : class_id.value;
    uint64_t id = hash_map_get(&walk.type_ids, key);
    if (!id) {
        id = result->type_count + 1;
        if (id > WALK_MAX_TYPES || !hash_map_set(&walk.type_ids, key, id)) {
            fail(id > WALK_MAX_TYPES ? WALK_TOO_MANY_TYPES : WALK_NO_MEMORY);
            return NULL;
        }
        result->types[result->type_count++] = (snapshot_type){
            .class_id = class_id, .code = code, .is_delegate = delegates_is_class(class_id)};
    }
    return &result->types[id - 1];
}

// The reference to a collectible type's LoaderAllocator is not in the object.
static cameo_bool32 CAMEO_CALL add_reference(cameo_object_id object, const cameo_object_id *slot,
                                             void *unused)
{
    (void)unused;
    uint64_t offset = (uintptr_t)slot - object.value;
    if (offset >= walk.packer.object.size) {
        offset = 0;
        walk.type->is_collectible = true;
    }
    heap_pack_reference(&walk.packer, (packed_reference){offset, slot->value});
    walk.references++;
    return true;
}

static void add_object(cursor *item)
{
    cameo_object_id object = {cursor_u64(item)};
    uint64_t size = (cursor_u64(item) + sizeof(uintptr_t) - 1) & -sizeof(uintptr_t);
    cameo_class_id class_id = {cursor_u64(item)};
    uint64_t expected = walk.references + cursor_u64(item);
    if (!walk.type || walk.type->class_id.value != class_id.value || walk.type->code)
        walk.type = find_type(class_id, 0);
    if (walk.type && walk.type->is_delegate)
        walk.type = find_type(class_id, delegates_read_code(object));
    if (!walk.type)
        return;
    if ((object.value ^ walk.packer.object.address) >= MEMORY_PAGE)
        walk.is_frozen = ranges_is_frozen(object);
    walk.frozen_bytes += walk.is_frozen ? size : 0;
    uint32_t id = (uint32_t)(walk.type - walk.result->types) + 1;
    heap_pack_object(&walk.packer, (packed_object){object.value, size, id});
    walk.bytes += size;
    if (walk.references == expected)
        return;
    walk.type->has_references = true;
    cameo_hr_ignore(cameo_raw_enumerate_object_references(object, add_reference, NULL));
    if (walk.references != expected)
        fail(WALK_INCONSISTENT);
}

// Each event is an index, a count and the runtime's id, then its items. Every session that a
// profiler has asked the events for sends every profiler a copy.
static void add_items(const cameo_event *event)
{
    static const struct {
        size_t size;
        void (*add)(cursor *item);
    } items[] = {{21, add_root}, {24, add_dependent_handle}, {32, add_object}};
    size_t kind = event->id - WALK_ROOTS_EVENT;
    cursor payload = cursor_over(event->payload.data, event->payload.size);
    uint32_t index = cursor_u32(&payload), count = cursor_u32(&payload);
    cursor_u16(&payload);
    if (index < walk.next_index[kind])
        return;
    if (index > walk.next_index[kind]++ || cursor_left(&payload) != count * items[kind].size) {
        fail(WALK_INCONSISTENT);
        return;
    }
    if (event->id != WALK_ROOTS_EVENT)
        walk.result->has_scanned_stacks = true;
    if (event->id == WALK_OBJECTS_EVENT)
        walk.result->objects += count;
    walk.result->progress++;
    while (cursor_has_more(&payload))
        items[kind].add(&payload);
}

static bool goes_on(void)
{
    return walk.result->status == WALK_UNFINISHED && !walk.result->stream.error;
}

bool walk_on_event(const cameo_event *event)
{
    if (goes_on())
        add_items(event);
    return goes_on();
}

// The runtime ends its walk with no sign if it cannot allocate, or if another profiler asks it to.
static void check_coverage(cameo_scope *s)
{
    uint64_t bytes = 0;
    CAMEO_FOR_EACH (cameo_generation_range, range, cameo_get_generation_bounds(s).value) {
        bytes += ranges_count_bytes(range, &walk.type_ids);
        walk.result->progress++;
    }
    if (!bytes || bytes != walk.bytes - walk.frozen_bytes || !walk.next_index[0])
        fail(WALK_CUT_SHORT);
}

void walk_end(cameo_scope *s)
{
    walk_result *result = walk.result;
    result->references = walk.references;
    result->bytes = walk.bytes;
    heap_pack_flush(&walk.packer);
    recording_writer_flush(walk.packer.writer);
    if (goes_on())
        check_coverage(s);
    hash_map_clear(&walk.type_ids);
    if (!goes_on())
        return;
    stack_roots_find_threads(result->stack_roots, result->stack_root_count);
    result->status = WALK_COMPLETE;
}
