// Prepares what the pause will need, forces the collection, and then writes the names.
#include "agent/snapshot/snapshot.h"

#include "agent/base/os.h"
#include "agent/base/thread_list.h"
#include "agent/code/modules.h"
#include "agent/host/process.h"
#include "agent/snapshot/clone.h"
#include "agent/snapshot/collection.h"
#include "agent/snapshot/dead_modules.h"
#include "agent/snapshot/delegates.h"
#include "agent/snapshot/statics.h"
#include "agent/snapshot/threads.h"
#include "agent/snapshot/types.h"
#include "util/hash_map.h"
#include "util/memory_room.h"
#include "util/redaction.h"

#include <errno.h>
#include <inttypes.h>

#define NO_GC_REGION_TIMEOUT (2 * OS_SECOND)
#define NO_GC_REGION_GAP (100 * OS_MILLISECOND)

enum {
    MEGABYTE = 1000000,
    TYPES_PER_CHECK = 64, // of memory, which opening a module's metadata takes
};

static atomic_bool holds_unloads;

cameo_hr snapshot_on_module_loaded(cameo_scope *s, cameo_module_id module, cameo_hr status)
{
    if (cameo_failed(status))
        return CAMEO_OK;
    CAMEO_LET(cameo_module_info2, info, cameo_get_module_info2(s, module));
    dead_modules_add(module, &info);
    return CAMEO_OK;
}

// Any other module has failed to load, and its thread may hold a lock of the loader's.
cameo_hr snapshot_on_module_unloading(cameo_scope *s, cameo_module_id module)
{
    if (!holds_unloads)
        return CAMEO_OK;
    cameo_module_info2_result info = cameo_get_module_info2(s, module);
    while (holds_unloads && (cameo_failed(info.hr) || info.value.flags & CAMEO_MODULE_COLLECTIBLE))
        os_sleep(OS_MILLISECOND);
    return CAMEO_OK;
}

static bool fail_for_memory(snapshot *it)
{
    return agent_fail(&it->error, "the program ran out of memory for the snapshot\n"
                                  "raise its limit on memory or address space");
}

static bool refuse(snapshot *it, uint64_t needed, uint64_t room)
{
    return agent_fail(&it->error,
                      "the program has %" PRIu64 " MB of memory left, and a snapshot needs %" PRIu64
                      " MB, so it could get the program killed\n"
                      "raise its container's memory limit, or free memory on the machine",
                      room / MEGABYTE, needed / MEGABYTE + 1);
}

static bool check_room(snapshot *it, const cgroup *group, uint64_t needed)
{
    uint64_t room = memory_room(group);
    return room >= needed || refuse(it, needed, room);
}

bool snapshot_check_room(snapshot *it)
{
    cgroup group = cgroup_find("memory");
    return check_room(it, &group, 2 * COLLECTION_SPARE_ROOM);
}

// A program that has just left a no-GC region may be about to enter the next. Listing the threads
// can wait for the collection that starts one, so the last check comes after it.
static bool list_threads_outside_region(cameo_scope *s, snapshot *it)
{
    for (uint64_t start = os_monotonic_time(); !it->must_stop; os_sleep(OS_MILLISECOND)) {
        if (collection_time_outside_region() >= NO_GC_REGION_GAP) {
            paused_threads_list(s);
            if (collection_time_outside_region() >= NO_GC_REGION_GAP)
                return true;
        }
        if (os_monotonic_time() - start > NO_GC_REGION_TIMEOUT)
            return agent_fail(&it->error,
                              "the program is in a no-GC region, or keeps entering them, and a "
                              "collection would make its GC.EndNoGCRegion throw\n"
                              "try again once it has stopped");
    }
    return false;
}

static void prepare(cameo_scope *s)
{
    cameo_module_id_list modules = cameo_enum_modules(s).value;
    CAMEO_FOR_EACH (cameo_module_id, module, modules) {
        cameo_mark mark = cameo_scope_mark(s);
        cameo_module_info2_result info = cameo_get_module_info2(s, module);
        if (cameo_succeeded(info.hr)) {
            modules_add(module, &info.value);
            dead_modules_add(module, &info.value);
        }
        cameo_scope_reset(s, mark);
    }
    delegates_prepare(s);
    statics_list(s, modules);
}

static void write_stack_roots(cameo_scope *s, recording_writer *writer, const walk_result *result)
{
    hash_map names = {0}; // by method: 1 + the string
    for (size_t i = 0; i < result->stack_root_count; i++) {
        const stack_root *root = &result->stack_roots[i];
        uint64_t name = root->is_thread_statics ? 1 : hash_map_get(&names, root->method.value);
        if (!name) {
            cameo_mark mark = cameo_scope_mark(s);
            name =
                1 + (uint64_t)recording_intern_string(writer, types_name_method(s, root->method));
            hash_map_cache(&names, root->method.value, name);
            cameo_scope_reset(s, mark);
        }
        recording_root_kind kind =
            root->is_thread_statics ? RECORDING_ROOT_THREAD_STATIC : RECORDING_ROOT_STACK;
        recording_write(writer, &(recording_heap_root){kind, root->object, (uint32_t)(name - 1),
                                                       .tid = root->tid});
    }
    hash_map_clear(&names);
}

// Any name may quote an argument, so none is written unless those are known.
static void write_threads(cameo_scope *s, recording_writer *writer)
{
    char *command_line = cameo_scope_alloc(s, PROCESS_COMMAND_LINE_SIZE);
    if (!command_line || !process_read_command_line(command_line, PROCESS_COMMAND_LINE_SIZE))
        return;
    paused_thread_list threads = paused_threads();
    for (size_t i = 0; i < threads.count; i++) {
        char name[32], redacted[REDACTION_SIZE(sizeof name)];
        bool is_hidden[sizeof name] = {0};
        if (!thread_list_name(threads.items[i].tid, name, sizeof name))
            continue;
        redaction_mark(command_line, REDACTION_THREAD_NAME, name, is_hidden);
        recording_write(writer, &(recording_thread){threads.items[i].tid,
                                                    redaction_write(name, is_hidden, redacted)});
    }
}

static bool write_rest(cameo_scope *s, snapshot *it, const collection *taken, uint64_t start)
{
    const walk_result *result = taken->result;
    recording_writer *writer = taken->writer;
    write_threads(s, writer);
    write_stack_roots(s, writer, result);
    if (!taken->ranges || !statics_write(s, writer))
        return fail_for_memory(it);
    for (const recording_heap_range *range = taken->ranges; range->size; range++)
        recording_write(writer, range);
    CAMEO_FOR_EACH (cameo_heap_range, range, cameo_get_non_gc_heap_bounds(s).value)
        recording_write(writer, &(recording_heap_range){range.start.value, range.length,
                                                        RECORDING_HEAP_FROZEN});
    for (uint32_t i = 0; i < result->type_count; i++) {
        if (it->must_stop || result->stream.error ||
            (i % TYPES_PER_CHECK == 0 && !check_room(it, taken->group, COLLECTION_SPARE_ROOM)))
            return false;
        types_write(s, writer, &result->types[i], i + 1);
    }
    uint64_t time = taken->pause_start + taken->pause - start;
    recording_write(writer,
                    &(recording_span){RECORDING_SPAN_PAUSE, time - taken->pause, it->pause,
                                      .text = recording_intern_string(writer, "heap snapshot")});
    recording_write(writer, &(recording_snapshot){time, result->bytes, RECORDING_EVENT_HEAP});
    recording_write(writer, &(recording_progress){.time = time});
    it->objects = result->objects;
    it->references = result->references;
    return true;
}

static bool check_walk(snapshot *it, walk_status status)
{
    if (status == WALK_NO_MEMORY)
        return fail_for_memory(it);
    if (status == WALK_TOO_MANY_TYPES)
        return agent_fail(&it->error, "the heap has objects of over %d types, which is the limit",
                          WALK_MAX_TYPES);
    if (status == WALK_CUT_SHORT)
        return agent_fail(&it->error,
                          "the runtime did not walk its whole heap: another profiler stopped the "
                          "walk, or memory ran out\n"
                          "turn off any profiler that watches collections, or free memory");
    if (status == WALK_INCONSISTENT)
        return agent_fail(&it->error, "the runtime's account of its heap is not consistent\n"
                                      "report this, with the runtime's version");
    return status == WALK_COMPLETE;
}

// True if the whole heap has been walked.
static bool collect(cameo_scope *s, snapshot *it, collection *taken)
{
    cameo_hr hr = collection_force(s, taken);
    it->collections++;
    it->pause += taken->pause;
    it->why_in_pause = taken->why_in_pause;
    if (taken->outcome == COLLECTION_REFUSED)
        return refuse(it, taken->needed, taken->room);
    if (taken->outcome == COLLECTION_WALKED)
        return check_walk(it, taken->result->status);
    if (taken->outcome == COLLECTION_MISSED && cameo_failed(hr))
        return agent_fail(&it->error, "the runtime refused to collect: %s", cameo_hr_message(hr));
    if (taken->outcome == COLLECTION_CLONE_FAILED)
        it->why_in_pause = "a clone of the process failed";
    else if (taken->outcome == COLLECTION_CLONED &&
             !(it->why_in_pause = clone_wait(taken->result, taken->group, &it->must_stop)))
        return true;
    it->outcome = SNAPSHOT_TRY_AGAIN;
    return agent_fail(&it->error, "the runtime did not walk its heap\n"
                                  "try again, while no other tool is taking a heap dump");
}

static bool take(cameo_scope *s, snapshot *it, collection *taken)
{
    uint64_t start = os_monotonic_time();
    process_describe(taken->writer, cameo_get_runtime_information(s).value.version, true);
    recording_write(taken->writer,
                    &(recording_source){.event = RECORDING_EVENT_HEAP, .how = "a full collection"});
    prepare(s);
    if (!dead_modules_prepare(s))
        return agent_fail(&it->error, "this runtime's tables differ from those that cameo knows\n"
                                      "use a newer cameo, or dotnet-gcdump");
    // The writer must be empty when it is cloned.
    return recording_writer_flush(taken->writer) == 0 && list_threads_outside_region(s, it) &&
           collect(s, it, taken) && write_rest(s, it, taken, start);
}

// Any other error means that the command has closed its end.
static void explain_stream(snapshot *it, int error)
{
    it->outcome = SNAPSHOT_FAILED;
    it->error.text[0] = '\0';
    if (error == ETIMEDOUT)
        agent_fail(&it->error, "the snapshot was given up, because it was not being saved fast "
                               "enough\nwrite it to a faster disk, and do not suspend cameo");
    else if (error == EBADF)
        agent_fail(&it->error, "the program closed the snapshot's descriptor\ntry again");
}

void snapshot_take(cameo_scope *s, void *argument)
{
    snapshot *it = argument;
    it->outcome = SNAPSHOT_FAILED;
    it->error.text[0] = '\0';
    cgroup group = cgroup_find("memory");
    collection taken = {.socket = it->socket,
                        .result = walk_result_new(),
                        .group = &group,
                        .must_stop = &it->must_stop,
                        .keywords = it->keywords,
                        .why_in_pause = it->why_in_pause};
    taken.writer = taken.result ? stream_open(it->socket, &taken.result->stream) : NULL;
    holds_unloads = true;
    dead_modules_watch(true);
    if (taken.writer ? take(s, it, &taken) : fail_for_memory(it))
        it->outcome = SNAPSHOT_TAKEN;
    cameo_scope_close(s); // it has the modules' metadata
    dead_modules_watch(false);
    holds_unloads = false;

    if (taken.writer && it->outcome != SNAPSHOT_TAKEN && !taken.result->stream.error)
        taken.result->stream.error = ECANCELED; // so that no end is sent
    if (taken.writer)
        recording_writer_close(taken.writer);
    if (taken.result && taken.result->stream.error && taken.result->stream.error != ECANCELED)
        explain_stream(it, taken.result->stream.error);
    walk_result_free(taken.result);
    free(taken.ranges);
    statics_free();
    paused_threads_free();
    modules_reset();
}
