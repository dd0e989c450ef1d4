// Resolves frames to code records. Calls the index, method_records.h, heap_scan.h, stubs.h and the
// writer.
#include "agent/code/code_records.h"

#include "agent/code/code_header.h"
#include "agent/code/heap_scan.h"
#include "agent/code/il_maps.h"
#include "agent/code/method_records.h"
#include "agent/code/stubs.h"
#include "agent/code/watched_methods.h"
#include "util/hash_map.h"

#include <string.h>

static const recording_frame unknown = {RECORDING_CODE_UNKNOWN, 0};

static uint32_t last_code;
static uint32_t stub_codes[STUB_KIND_COUNT];
static hash_map stub_kinds;  // by address
static hash_map precompiled; // by a function's start: code id << 32 | its offset in its method
static bool has_unloaded;
// How many more ticks may see a frame that was walked before the last unloading.
static uint32_t ticks_after_unload;

uint32_t code_records_new_id(void)
{
    return ++last_code;
}

static uint32_t write_library(recording_writer *writer, const code_entry *entry)
{
    recording_library library = {
        .code = ++last_code,
        .path = entry->name,
        .build_id = {entry->library->build_id, entry->library->build_id_size},
        .bias = entry->library->bias,
        .start = entry->start,
        .end = entry->start + entry->size,
    };
    recording_write(writer, &library);
    return library.code;
}

static uint32_t write_method_code(recording_writer *writer, code_entry *entry)
{
    if (entry->method == 0)
        return RECORDING_CODE_UNKNOWN;
    recording_code code = {
        .id = ++last_code,
        .kind = entry->kind == CODE_PRECOMPILED ? RECORDING_CODE_READY_TO_RUN
                : entry->kind == CODE_DYNAMIC   ? RECORDING_CODE_DYNAMIC
                                                : RECORDING_CODE_JITTED,
        .method = entry->method,
        .tier = entry->tier,
        .start = entry->start,
        .size = entry->size,
    };
    recording_write(writer, &code);
    il_maps_write(writer, entry, code.id);
    return code.id;
}

// All stubs of a kind share one record: it does not help to know which of them it was.
static recording_frame stub_frame(recording_writer *writer, stub_kind kind)
{
    if (kind != STUB_NONE && stub_codes[kind] == 0) {
        stub_codes[kind] = ++last_code;
        recording_code code = {last_code, RECORDING_CODE_STUB, .name = stub_name(kind)};
        recording_write(writer, &code);
    }
    return (recording_frame){stub_codes[kind], 0};
}

static stub_kind find_stub_kind(uintptr_t address)
{
    stub_kind kind = (stub_kind)hash_map_get(&stub_kinds, address);
    if (kind == STUB_NONE && address != 0) {
        kind = stub_at(address);
        if (kind != STUB_NONE)
            hash_map_cache(&stub_kinds, address, kind);
    }
    return kind;
}

void code_records_describe(cameo_scope *s, code_entry *entry)
{
    if (entry->described)
        return;
    entry->described = true;
    if (entry->kind == CODE_DYNAMIC)
        entry->method = method_records_add_dynamic(entry->name);
    else if (entry->kind == CODE_PRECOMPILED ||
             (entry->kind == CODE_JITTED && !entry->retired && code_header_is_alive(entry)))
        entry->method = method_records_id(s, (cameo_function_id){entry->function});
    if (entry->method != 0)
        il_maps_describe(s, entry);
}

// Of all the method's bodies, the one in the image. A funclet follows its method there.
static uintptr_t find_method_start(cameo_scope *s, cameo_function_id id, const code_entry *image,
                                   uintptr_t function_start)
{
    cameo_mark mark = cameo_scope_mark(s);
    uintptr_t start = function_start;
    cameo_address_list bodies =
        cameo_get_native_code_start_addresses(s, id, (cameo_rejit_id){0}).value;
    for (size_t i = 0; i < bodies.count; i++)
        if (bodies.items[i] >= image->start && bodies.items[i] < start)
            start = bodies.items[i];
    cameo_scope_reset(s, mark);
    return start;
}

// A described entry, for the caller to free, from the start of the method to the end of `function`,
// which may be a funclet. NULL if the runtime knows of no method there.
static code_entry *describe_precompiled(cameo_scope *s, const code_entry *image,
                                        const pdata_function *function)
{
    // This call is unsafe on code that may have been freed, but an image's never is.
    cameo_function_id_result id = cameo_get_function_from_ip(s, function->start);
    if (cameo_failed(id.hr)) {
        // From .NET 11 an image also holds stubs with no metadata, which resume async methods.
        cameo_function_version_result stub = cameo_get_function_from_ip3(s, function->start);
        id = (cameo_function_id_result){stub.hr, stub.value.function};
    }
    if (cameo_failed(id.hr))
        return NULL;
    uintptr_t start = find_method_start(s, id.value, image, function->start);
    code_entry *entry = code_entry_new(CODE_PRECOMPILED, start, function->end - start, 0);
    if (entry) {
        entry->function = id.value.value;
        entry->tier = RECORDING_TIER_READY_TO_RUN;
        code_records_describe(s, entry);
        watched_methods_on_precompiled(s, id.value, start);
    }
    return entry;
}

static recording_frame in_image(cameo_scope *s, recording_writer *writer, const code_entry *image,
                                uintptr_t address)
{
    pdata_function function;
    if (!pdata_find(&image->functions, address, &function))
        return stub_frame(writer, STUB_CALL); // all else there is thunks to the runtime

    uint64_t known = hash_map_get(&precompiled, function.start);
    code_entry *entry = known ? NULL : describe_precompiled(s, image, &function);
    if (entry) {
        known = (uint64_t)write_method_code(writer, entry) << 32 | (function.start - entry->start);
        hash_map_cache(&precompiled, function.start, known);
        code_entry_free(entry);
    }
    uint32_t offset = (uint32_t)known + (uint32_t)(address - function.start);
    return known >> 32 ? (recording_frame){known >> 32, offset} : unknown;
}

// List<T>.Add over a type from an unloaded assembly is freed with that assembly, but the runtime
// reported only List's module. Whatever takes its place displaces its entry, unless that is a
// stub; and a stub is always a leaf. So dead code that has been sampled since the last unloading
// is a stub mistaken for it.
static void check_leaf(code_frame leaf)
{
    if (!has_unloaded || (leaf.bits & CODE_FRAME_IS_ADDRESS))
        return;
    code_entry *entry = code_index_get(leaf.bits >> CODE_FRAME_OFFSET_BITS);
    if (!entry || !entry->generic || !entry->sampled || entry->retired ||
        code_header_is_alive(entry))
        return;
    code_index_remove(entry->start, entry->function);
    entry->described = true;
    entry->method = 0;
    entry->id = 0;
}

static recording_frame in_entry(cameo_scope *s, recording_writer *writer, code_entry *entry,
                                uintptr_t address)
{
    if (entry->kind == CODE_IMAGE)
        return in_image(s, writer, entry, address);
    if (entry->kind == CODE_STUB) {
        stub_kind kind = entry->is_hook ? STUB_HOOK : find_stub_kind(address);
        return stub_frame(writer, kind == STUB_NONE ? STUB_OTHER : kind);
    }
    if (entry->kind == CODE_LIBRARY && entry->library->is_ambiguous)
        return stub_frame(writer, STUB_RELOADED_LIBRARY);
    if (entry->kind == CODE_LIBRARY) {
        if (entry->id == 0)
            entry->id = write_library(writer, entry);
        return (recording_frame){entry->id, (uint32_t)(address - entry->library->bias)};
    }
    if (entry->id == 0) {
        code_records_describe(s, entry);
        entry->id = write_method_code(writer, entry);
    }
    return entry->id ? (recording_frame){entry->id, (uint32_t)(address - entry->start)} : unknown;
}

// Other threads may run a method before the one that compiled it has announced it. And once the
// runtime begins to shut down, which is before ProcessExit, it announces nothing.
static code_entry *find_late_code(cameo_scope *s, uintptr_t address, heap_scan_budget budget)
{
    bool may_have_changed =
        ticks_after_unload > 0 || code_index_has_overflowed() || code_index_has_retired(address);
    if (may_have_changed)
        return NULL;
    if (!code_index_find(address))
        heap_scan_near(s, address, budget);
    return code_index_find(address);
}

// The walk may have come before the code's load event. A leaf that looks like a stub is far more
// likely to be one, for as long as code is being announced.
static recording_frame at_address(cameo_scope *s, recording_writer *writer, uintptr_t address,
                                  bool is_leaf)
{
    code_entry *entry = code_index_find(address);
    if (entry && (entry->kind == CODE_LIBRARY || entry->kind == CODE_IMAGE))
        return in_entry(s, writer, entry, address);
    stub_kind stub = is_leaf && !entry ? find_stub_kind(address) : STUB_NONE;
    if (address == 0 || (stub != STUB_NONE && !heap_scan_is_only_source()))
        return stub_frame(writer, stub);
    entry = find_late_code(s, address,
                           stub == STUB_NONE ? HEAP_SCAN_LIKELY : HEAP_SCAN_LOOKS_LIKE_STUB);
    if (entry)
        return in_entry(s, writer, entry, address);
    return stub_frame(writer, stub == STUB_NONE ? find_stub_kind(address) : stub);
}

recording_frame code_records_resolve(cameo_scope *s, recording_writer *writer, code_frame frame,
                                     bool is_leaf)
{
    if (is_leaf)
        check_leaf(frame);
    if (frame.bits == CODE_FRAME_TRUNCATED)
        return (recording_frame){RECORDING_CODE_TRUNCATED, 0};
    if (frame.bits & CODE_FRAME_IS_ADDRESS)
        return at_address(s, writer, frame.bits & ~CODE_FRAME_IS_ADDRESS, is_leaf);
    code_entry *entry = code_index_get(frame.bits >> CODE_FRAME_OFFSET_BITS);
    return entry ? in_entry(s, writer, entry, entry->start + (frame.bits & CODE_FRAME_OFFSET_MASK))
                 : unknown;
}

void code_records_carry(recording_writer *writer)
{
    uint32_t position = 0;
    for (code_entry *entry = NULL; (entry = code_index_next(&position)) != NULL;) {
        // Code that was named as a module unloaded holds method ids, and has no record yet.
        if (entry->id == 0 && entry->described)
            entry->id = write_method_code(writer, entry);
        recording_carry_id(writer, RECORDING_CODE, entry->id);
    }
    const hash_pair *pairs = precompiled.slots;
    for (size_t i = 0; i < precompiled.capacity; i++)
        recording_carry_id(writer, RECORDING_CODE, (uint32_t)(pairs[i].value >> 32));
    for (size_t kind = 0; kind < STUB_KIND_COUNT; kind++)
        recording_carry_id(writer, RECORDING_CODE, stub_codes[kind]);
}

static struct {
    uint32_t position, passes_left;
} sweep;

// The entry of dead generic code is never displaced if its address is not used again.
static void sweep_some(void)
{
    enum {
        MAX_CHECKS = 64
    };
    for (int checks = 0; sweep.passes_left > 0 && checks < MAX_CHECKS;) {
        code_entry *entry = code_index_next(&sweep.position);
        if (!entry) {
            sweep.position = 0;
            sweep.passes_left--;
        } else if (entry->kind == CODE_JITTED && entry->generic && !entry->retired) {
            checks++;
            if (!code_header_is_alive(entry))
                code_index_remove(entry->start, entry->function);
        }
    }
}

void code_records_tick(void)
{
    sweep_some();
    heap_scan_reset_budgets();
    if (ticks_after_unload > 0)
        ticks_after_unload--;
}

void code_records_on_unload(void)
{
    ticks_after_unload = 3;
    sweep.passes_left = 2; // the rest of this one, and a whole one
    has_unloaded = true;
    hash_map_clear(&stub_kinds);
}

void code_records_close(void)
{
    hash_map_clear(&stub_kinds);
    hash_map_clear(&precompiled);
    memset(stub_codes, 0, sizeof stub_codes);
    last_code = 0;
    heap_scan_reset();
    has_unloaded = false;
    ticks_after_unload = 0;
    sweep.position = sweep.passes_left = 0;
}
