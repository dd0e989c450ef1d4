// Names each distinct recorded frame once, opening libraries and PDBs as they are first needed.
#include "report/load/resolver.h"

#include "report/symbols/csharp_demangle.h"
#include "report/symbols/lock_lines.h"
#include "report/symbols/source_lines.h"
#include "report/symbols/state_machines.h"
#include "report/symbols/visual_basic_demangle.h"
#include "util/command/memory.h"
#include "util/command/str.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_INLINE_DEPTH = 128,
    MAX_BUILD_ID = 64
};

/// The symbols of the profile's mapping of the same index.
typedef struct {
    native_library *native;
    bool stale;
    managed_symbols managed;
} mapping_symbols;

struct resolver {
    profile *p;
    catalog *catalog;
    const profile_options *options;
    mapping_symbols *symbols;
    size_t symbol_count;
    uint32_t *runs; // for each recorded frame: a count, then that many of the profile's frames
    size_t run_count;
    index_map run_by_frame, run_by_lock_caller;
    index_map mapping_by_record, mapping_by_file;
    index_map function_by_name, function_by_record;
    index_map frame_by_location;
    index_map found_symbols;
    source_lines source_lines;
    bool has_marks, has_runtime_async, has_lock_callees;
};

resolver *resolver_new(profile *p, catalog *c, const profile_options *options)
{
    resolver *r = memory_new(1, sizeof *r);
    *r = (resolver){.p = p,
                    .catalog = c,
                    .options = options,
                    .source_lines = {.p = p, .catalog = c, .options = options}};
    r->has_runtime_async = p->has_awaiters && strtol(p->process.runtime, NULL, 10) >= 11;
    return r;
}

static bool wants_lines(const resolver *r)
{
    return r->options->lines || r->options->find_lines;
}

static bool wants_managed_lines(const resolver *r)
{
    return wants_lines(r) || (r->options->site_lines && !r->p->physical);
}

static bool is_blank(const char *name)
{
    return !name[strspn(name, " ")];
}

const char *resolver_display_name(resolver *r, const char *raw)
{
    char *demangled = r->options->raw_names || r->p->physical ? NULL : state_machine_method(raw);
    if (!demangled && !r->options->raw_names)
        demangled = csharp_demangle_name(raw);
    if (demangled)
        visual_basic_demangle_lambda(demangled);
    const char *name = text_safe(r->p->text, demangled && !is_blank(demangled) ? demangled : raw);
    free(demangled);
    return name;
}

static uint32_t add_function(resolver *r, const char *name, const char *raw, profile_kind kind,
                             uint32_t mapping)
{
    profile *p = r->p;
    if (is_blank(name))
        name = raw = text_intern(p->text, "[unnamed]");
    raw = text_safe(p->text, raw);
    // Two of the compiler's names may read alike, but two symbols that demangle alike are one.
    bool can_share_name = kind == PROFILE_MANAGED || kind == PROFILE_LEAF;
    const char *key = can_share_name && !r->options->merge_same_names ? raw : name;
    uint32_t index = map_intern(&r->function_by_name, (uintptr_t)key, (uint32_t)p->function_count);
    if (index == p->function_count)
        APPEND(p->functions, p->function_count, (profile_function){name, raw, "", mapping, kind});
    return index;
}

static uint32_t flags_of(const profile_frame *frame)
{
    return (uint32_t)(frame->inlined | frame->awaits << 1 | frame->is_stub << 2 |
                      frame->is_before_line << 3);
}

uint32_t resolver_add_frame(resolver *r, profile_frame frame)
{
    profile *p = r->p;
    frame.file = frame.document ? p->documents[frame.document - 1].path : text_intern(p->text, "");
    if (!*p->functions[frame.function].file)
        p->functions[frame.function].file = frame.file;
    uint64_t key = map_hash(map_pair(frame.function, frame.line)) ^
                   map_pair(frame.document, frame.method << 4 | flags_of(&frame));
    for (;; key++) {
        uint32_t index = map_intern(&r->frame_by_location, key, (uint32_t)p->frame_count);
        if (index == p->frame_count)
            APPEND(p->frames, p->frame_count, frame);
        const profile_frame *known = &p->frames[index];
        if (known->function == frame.function && known->line == frame.line &&
            known->document == frame.document && known->method == frame.method &&
            flags_of(known) == flags_of(&frame))
            return index;
    }
}

uint32_t resolver_named_frame(resolver *r, const char *name, profile_kind kind)
{
    uint32_t function = add_function(r, resolver_display_name(r, name), name, kind, PROFILE_NONE);
    return resolver_add_frame(r, (profile_frame){.function = function});
}

static const char *hexadecimal(text_pool *pool, byte_range bytes)
{
    char text[2 * MAX_BUILD_ID + 1] = "";
    for (size_t i = 0; i < bytes.size && i < MAX_BUILD_ID; i++)
        snprintf(text + 2 * i, 3, "%02x", bytes.data[i]);
    return text_intern(pool, text);
}

/// Of the recording, in nanoseconds since 1970.
static uint64_t end_time(const profile *p)
{
    return p->process.start_time ? p->process.start_time + p->duration : UINT64_MAX;
}

static mapping_symbols open_symbols(resolver *r, const recording_record *record)
{
    mapping_symbols symbols = {0};
    if (record->type == RECORDING_LIBRARY)
        symbols.native = native_open(&record->library, r->options, end_time(r->p), &symbols.stale);
    else if (r->options->lines || (wants_managed_lines(r) && record->module.pdb_id.size))
        symbols.managed = managed_open(r->catalog, &record->module, r->options->symbols);
    return symbols;
}

/// For a library or a module. A file that was loaded many times is one mapping.
static uint32_t add_mapping(resolver *r, const recording_record *record)
{
    profile *p = r->p;
    uint32_t index = map_get(&r->mapping_by_record, (uintptr_t)record);
    if (index != MAP_ABSENT)
        return index;
    bool managed = record->type == RECORDING_MODULE;
    profile_mapping mapping = {
        .path = text_safe(p->text, managed ? record->module.path : record->library.path),
        .build_id = hexadecimal(p->text, managed ? record->module.mvid : record->library.build_id),
        .start = managed ? 0 : record->library.start,
        .end = managed ? 0 : record->library.end,
        .managed = managed,
    };
    const char *slash = strrchr(mapping.path, '/');
    mapping.name = slash ? slash + 1 : mapping.path;
    if (is_blank(mapping.name))
        mapping.name = "[unnamed file]";
    const char *file = text_format(p->text, "%d %s %s", managed, mapping.build_id, mapping.path);
    index = map_intern(&r->mapping_by_file, (uintptr_t)file, (uint32_t)p->mapping_count);
    if (index == p->mapping_count) {
        mapping_symbols symbols = open_symbols(r, record);
        APPEND(p->mappings, p->mapping_count, mapping);
        APPEND(r->symbols, r->symbol_count, symbols);
    }
    map_set(&r->mapping_by_record, (uintptr_t)record, index);
    return index;
}

static profile_kind library_kind(const char *name)
{
    static const char *const runtime[] = {
        "libcoreclr.", "libclrjit.",     "libclrgc",
        "libhostfxr.", "libhostpolicy.", "libcoreclrtraceptprovider.",
        NULL};
    return str_starts_with_any(name, runtime) ? PROFILE_RUNTIME : PROFILE_NATIVE;
}

static recording_symbol find_symbol(resolver *r, uint32_t mapping, recording_frame frame)
{
    mapping_symbols *symbols = &r->symbols[mapping];
    recording_symbol local = {.name = ""};
    if (symbols->native)
        local = native_symbol(symbols->native, frame.offset);
    const recording_symbol *recorded = catalog_find_symbol(r->catalog, frame.code, frame.offset);
    // With no build id, nothing shows that the file here is the one that was recorded.
    bool is_verified = *r->p->mappings[mapping].build_id;
    if (recorded && (!*local.name || (!is_verified && *recorded->name)))
        return *recorded;
    if (!symbols->native && symbols->stale) {
        symbols->stale = false;
        APPEND(r->p->warnings, r->p->warning_count,
               text_format(r->p->text,
                           "%s is not the build that was recorded, so its functions "
                           "have no names; give the folder of that build with --symbols",
                           r->p->mappings[mapping].path));
    }
    uint32_t next = (uint32_t)r->p->found_symbol_count;
    if (local.size && !recorded &&
        map_intern(&r->found_symbols, map_pair(frame.code, (uint32_t)local.start), next) == next) {
        local.code = frame.code;
        local.name = text_intern(r->p->text, local.name);
        APPEND(r->p->found_symbols, r->p->found_symbol_count, local);
    }
    return local;
}

static uint32_t native_frame(resolver *r, const recording_record *library, recording_frame at)
{
    text_pool *text = r->p->text;
    uint32_t mapping = add_mapping(r, library);
    const char *file_name = r->p->mappings[mapping].name;
    recording_symbol symbol = find_symbol(r, mapping, at);
    char *demangled = native_display_name(symbol.name);
    const char *name = text_safe(text, demangled);
    free(demangled);
    if (is_blank(name) && symbol.size)
        name = text_format(text, "%s+0x%" PRIx64, file_name, symbol.start);
    else if (is_blank(name))
        name = text_format(text, *file_name == '[' ? "%s" : "[%s]", file_name);
    profile_frame frame = {
        .function = add_function(r, name, *symbol.name ? symbol.name : name,
                                 library_kind(file_name), mapping),
    };
    if (wants_lines(r))
        source_lines_find_native(&r->source_lines, r->symbols[mapping].native, at, &frame);
    return resolver_add_frame(r, frame);
}

static bool is_lock_callee(const resolver *r, uint32_t frame)
{
    const profile *p = r->p;
    return r->has_lock_callees && frame < RESOLVER_FIRST_MARK &&
           lock_lines_is_callee(p->functions[p->frames[frame].function].raw_name);
}

/// `il_offset` is NULL where the code has no IL map.
static uint32_t method_frame(resolver *r, uint32_t id, const uint32_t *il_offset, bool inlined,
                             bool calls_lock)
{
    const recording_record *record = catalog_find(r->catalog, RECORDING_METHOD, id);
    if (!record)
        return resolver_named_frame(r, "[unknown]", PROFILE_UNKNOWN);
    const recording_method *method = &record->method;
    const recording_record *module = catalog_find(r->catalog, RECORDING_MODULE, method->module);
    uint32_t mapping = module ? add_mapping(r, module) : PROFILE_NONE;

    profile_frame frame = {map_get(&r->function_by_record, (uintptr_t)record), .inlined = inlined};
    frame.method = r->has_runtime_async && !inlined ? id : 0;
    if (frame.function == MAP_ABSENT) {
        frame.function = add_function(r, resolver_display_name(r, method->name), method->name,
                                      PROFILE_MANAGED, mapping);
        map_set(&r->function_by_record, (uintptr_t)record, frame.function);
        r->has_lock_callees |= lock_lines_is_callee(method->name);
    }
    if (module && il_offset && wants_managed_lines(r))
        source_lines_find_managed(&r->source_lines, &r->symbols[mapping].managed, method,
                                  *il_offset, calls_lock && !lock_lines_is_of_lock(method->name),
                                  &frame);
    return resolver_add_frame(r, frame);
}

static int by_offset(const void *a, const void *b)
{
    return COMPARE(((const recording_position *)a)->offset,
                   ((const recording_position *)b)->offset);
}

static size_t managed_frames(resolver *r, const recording_code *code, uint32_t offset,
                             bool calls_lock, uint32_t *frames)
{
    const recording_record *record = catalog_find(r->catalog, RECORDING_IL_MAP, code->id);
    if (!record) {
        frames[0] = method_frame(r, code->method, NULL, false, false);
        return 1;
    }
    const recording_il_map *map = &record->il_map;
    recording_position at = {.offset = offset, .il_offset = RECORDING_NO_IL_OFFSET};
    const recording_position *found =
        memory_floor(&at, map->positions, map->position_count, sizeof at, by_offset);
    if (found)
        at = *found;
    size_t count = 0;
    // In running code no offset means the prolog, but here that the `await` is not known.
    bool is_lost = code->kind == RECORDING_CODE_SUSPENDED && at.il_offset == RECORDING_NO_IL_OFFSET;
    const uint32_t *il_offset = is_lost ? NULL : &at.il_offset;
    for (int depth = 0; depth < MAX_INLINE_DEPTH && at.inlinee - 1 < map->inlinee_count; depth++) {
        const recording_inlinee *call = &map->inlinees[at.inlinee - 1];
        if (call->method) { // one that the runtime would not name counts as its caller
            frames[count] = method_frame(r, call->method, il_offset, true, calls_lock);
            calls_lock = is_lock_callee(r, frames[count++]);
        }
        il_offset = call->il_offset == RECORDING_NO_IL_OFFSET ? NULL : &call->il_offset;
        at.inlinee = call->parent;
    }
    frames[count++] =
        method_frame(r, code->method, at.inlinee ? NULL : il_offset, false, calls_lock);
    return count;
}

/// Fills `frames` from the leaf, and returns their number.
static size_t resolve(resolver *r, recording_frame at, bool calls_lock, uint32_t *frames)
{
    if (at.code == RECORDING_CODE_ASYNC) {
        r->has_marks = true;
        frames[0] = RESOLVER_FIRST_MARK +
                    (at.offset > RECORDING_ASYNC_TOO_DEEP ? RECORDING_ASYNC_UNKNOWN : at.offset);
        return 1;
    }
    const recording_record *code = catalog_find(r->catalog, RECORDING_CODE, at.code);
    const recording_record *library = catalog_find(r->catalog, RECORDING_LIBRARY, at.code);
    if (code && code->code.method)
        return managed_frames(r, &code->code, at.offset, calls_lock, frames);
    if (code && *code->code.name)
        frames[0] = resolver_named_frame(r, code->code.name,
                                         code->code.kind == RECORDING_CODE_STUB ? PROFILE_RUNTIME
                                                                                : PROFILE_MANAGED);
    else if (library)
        frames[0] = native_frame(r, library, at);
    else
        frames[0] = resolver_named_frame(
            r, at.code == RECORDING_CODE_TRUNCATED ? "[truncated]" : "[unknown]", PROFILE_UNKNOWN);
    return 1;
}

static uint32_t find_run(resolver *r, recording_frame frame, bool calls_lock)
{
    uint32_t run = map_intern(calls_lock ? &r->run_by_lock_caller : &r->run_by_frame,
                              map_pair(frame.code, frame.offset), (uint32_t)r->run_count);
    if (run == r->run_count) {
        uint32_t frames[MAX_INLINE_DEPTH + 1];
        size_t length = resolve(r, frame, calls_lock, frames);
        APPEND(r->runs, r->run_count, (uint32_t)length);
        while (length--)
            APPEND(r->runs, r->run_count, frames[length]);
    }
    return run;
}

// Nearly all the time goes in cache misses. Taking each step for the whole chain overlaps them.
void resolver_add_stacks(resolver *r, stack_set *set, uint32_t parent, const recording_stack *links,
                         uint32_t *stacks)
{
    for (size_t i = 0; i < links->frame_count; i++)
        map_prefetch(&r->run_by_frame, map_pair(links->frames[i].code, links->frames[i].offset));
    for (size_t i = 0; i < links->frame_count; i++) {
        stacks[i] = find_run(r, links->frames[i], false);
        __builtin_prefetch(&r->runs[stacks[i]]);
    }
    // A return address is first recorded in the same chain as its callee.
    for (size_t i = 1; r->has_lock_callees && i < links->frame_count; i++) {
        if (is_lock_callee(r, r->runs[stacks[i] + 1]))
            stacks[i - 1] = find_run(r, links->frames[i - 1], true);
    }
    for (size_t i = 0; i < links->frame_count; i++) {
        const uint32_t *run = &r->runs[stacks[i]];
        for (size_t j = 1; j <= run[0]; j++)
            parent = stack_set_add(set, parent, run[j]);
        stacks[i] = parent;
    }
}

bool resolver_has_marks(const resolver *r)
{
    return r->has_marks;
}

static int by_raw_name(const void *a, const void *b)
{
    return strcmp((*(profile_function *const *)a)->raw_name,
                  (*(profile_function *const *)b)->raw_name);
}

// The state machines of two overloads read alike. They are numbered in the order of the compiler's
// names, and not of their first samples, so that recordings that sampled the same ones agree.
static void number_same_names(profile *p)
{
    profile_function **sorted = memory_new(p->function_count, sizeof(profile_function *));
    for (size_t i = 0; i < p->function_count; i++)
        sorted[i] = &p->functions[i];
    memory_sort(sorted, p->function_count, sizeof(profile_function *), by_raw_name);
    index_map uses = {0};
    for (size_t i = 0; i < p->function_count; i++) {
        const char *name = sorted[i]->name;
        for (uint32_t count; (count = map_intern(&uses, (uintptr_t)name, 0)) != 0;) {
            map_set(&uses, (uintptr_t)name, count + 1);
            name = text_format(p->text, "%s #%" PRIu32, name, count + 1);
        }
        map_set(&uses, (uintptr_t)name, 1);
        sorted[i]->name = name;
    }
    map_free(&uses);
    free(sorted);
}

void resolver_finish(resolver *r)
{
    number_same_names(r->p);
    for (size_t i = 0; i < r->symbol_count; i++) {
        native_close(r->symbols[i].native);
        managed_close(&r->symbols[i].managed);
    }
    free(r->symbols);
    free(r->runs);
    map_free(&r->run_by_frame);
    map_free(&r->run_by_lock_caller);
    map_free(&r->mapping_by_record);
    map_free(&r->mapping_by_file);
    map_free(&r->function_by_name);
    map_free(&r->function_by_record);
    map_free(&r->frame_by_location);
    map_free(&r->found_symbols);
    source_lines_free(&r->source_lines);
    free(r);
}
