// Keeps a body's inline tree in its entry's `extra`. Calls the index, method_records.h and the kit.
#include "agent/code/il_maps.h"

#include "agent/base/payload.h"
#include "agent/code/debug_info.h"
#include "agent/code/inline_repair.h"
#include "agent/code/method_records.h"
#include "agent/code/modules.h"
#include "ipc/profilers.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_RUNTIME = 8,
    MAX_LEAKED_BYTES = 1 << 20, // of each kind, by the runtime, for code that is gone
    MALLOC_OVERHEAD = 32,       // of the two arrays of a tree
    GUESSED_TREE_BYTES = 256,
    GUESSED_TREE_RATIO = 6, // to the size of the code
    MAP_BYTES = 1024,       // the debugger's records of a method and its variables
    MAP_ROW_BYTES = 24,
};

#define LAST_CHUNK UINT32_C(0x80000000)
#define IL_NO_MAPPING UINT32_C(0xffffffff)
#define IL_PROLOG UINT32_C(0xfffffffe)
#define IL_EPILOG UINT32_C(0xfffffffd)

// A tree with this count is not one yet: in place of its positions it holds the chunks received so
// far.
#define UNFINISHED UINT32_MAX

// The event names the method, not which of its bodies; that is the one that the same thread has
// just announced. A key, since a thread-local variable would tie the agent to the loader.
static pthread_key_t last_start;
static bool has_key;

static _Atomic size_t untracked_bytes; // the runtime's, for code that has no entry
static atomic_bool wants_trees;

enum {
    NOTE_NO_DYNAMIC,
    NOTE_TREES_STOPPED,
    NOTE_MAPS_STOPPED,
    NOTE_COUNT
};

static const char *const notes[NOTE_COUNT] = {
    "methods inlined into dynamic methods count as those: to see them, start the program "
    "with " AGENT_SLAB_CACHE_SETTING " on .NET 8 to 11",
    "inlined frames are absent from code that was compiled later in this run, and count as their "
    "callers: the program frees much code, and the runtime would keep their descriptions",
    "source lines are absent from some generic or unloadable code: the program unloads much code, "
    "and the runtime would keep its IL maps",
};
static atomic_bool is_pending[NOTE_COUNT];
static bool is_noted[NOTE_COUNT];

__attribute__((constructor)) static void create_key(void)
{
    has_key = pthread_key_create(&last_start, NULL) == 0;
}

__attribute__((destructor)) static void delete_key(void)
{
    if (has_key)
        pthread_key_delete(last_start);
}

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && strtoul(value, NULL, 16) != 0;
}

const char *il_maps_start(cameo_scope *s, bool attached)
{
    uint32_t runtime_major = cameo_get_runtime_information(s).value.major;
    for (size_t i = 0; i < NOTE_COUNT; i++)
        is_pending[i] = is_noted[i] = false;
    if (runtime_major < FIRST_RUNTIME)
        return "inlined frames are absent, and count as their callers: they need .NET 8 or later";
    if (attached)
        return "inlined frames are absent after an attach, and count as their callers: "
               "to see them, let cameo start the program";
    if (!is_set("CAMEO_INLINED") && !is_set("DOTNET_RichDebugInfo"))
        return "inlined frames are absent, and count as their callers: they were not asked for";
    if (!debug_info_turn_on(runtime_major))
        return "inlined frames are absent, and count as their callers: they need "
               "DOTNET_RichDebugInfo=0 in the environment";
    wants_trees = true;
    is_pending[NOTE_NO_DYNAMIC] = !debug_info_covers_dynamic_methods();
    return NULL;
}

void il_maps_stop(void)
{
    wants_trees = false;
    debug_info_turn_off();
}

const char *il_maps_take_note(void)
{
    for (size_t i = 0; i < NOTE_COUNT; i++) {
        if (is_pending[i] && !is_noted[i]) {
            is_noted[i] = true;
            return notes[i];
        }
    }
    return NULL;
}

/// Takes `chunks`, which may be NULL, and returns them with `more` after; NULL if that is too much.
static inline_tree *add_chunk(inline_tree *chunks, byte_range more)
{
    size_t before = chunks ? chunks->size : sizeof *chunks;
    size_t size = before + more.size;
    inline_tree *grown = size <= INLINE_TREE_MAX_BYTES ? realloc(chunks, size) : NULL;
    if (!grown) {
        free(chunks);
        return NULL;
    }
    memcpy((uint8_t *)grown + before, more.data, more.size);
    grown->size = size;
    grown->inlinee_count = UNFINISHED;
    return grown;
}

static void store_tree(code_entry *entry, inline_tree *tree)
{
    free(code_index_swap_extra(entry, tree, tree ? tree->size : 0));
}

static void take_chunk(code_entry *entry, uint32_t number, byte_range data)
{
    if (number == LAST_CHUNK) { // and the first: nearly always
        inline_tree *tree = inline_tree_decode(data.data, data.size);
        if (tree)
            store_tree(entry, tree);
        return;
    }
    inline_tree *chunks = code_index_swap_extra(entry, NULL, 0);
    if (number == 0 ? chunks != NULL : !chunks || chunks->inlinee_count != UNFINISHED) {
        store_tree(entry, chunks); // the worker came first, or a chunk was dropped
        return;
    }
    chunks = add_chunk(chunks, data);
    if (chunks && (number & LAST_CHUNK)) {
        store_tree(entry, inline_tree_decode((const uint8_t *)chunks->functions,
                                             chunks->size - sizeof *chunks));
        free(chunks);
    } else {
        store_tree(entry, chunks);
    }
}

// The runtime's arrays are a quarter larger than the event's data. For a dynamic method it also
// keeps a compressed copy, with the IL map and the variables.
static uint32_t estimate_runtime_bytes(const code_entry *entry, uint32_t data_size)
{
    bool is_dynamic = !entry || entry->kind == CODE_DYNAMIC;
    return data_size + data_size / (is_dynamic ? 2 : 4) + MALLOC_OVERHEAD;
}

static void limit_leak(void)
{
    if (untracked_bytes + code_index_leaked_bytes(CODE_LEAK_INLINE_TREE) <= MAX_LEAKED_BYTES ||
        !atomic_exchange(&wants_trees, false))
        return;
    debug_info_turn_off();
    is_pending[NOTE_TREES_STOPPED] = true;
}

// The runtime keeps its arrays for a dynamic method even if it raises no event with their size.
static void count_unannounced_tree(uintptr_t start)
{
    unsigned ticket = code_index_enter();
    code_entry *entry = code_index_find(start);
    if (!entry)
        untracked_bytes += GUESSED_TREE_BYTES;
    else if (entry->kind == CODE_DYNAMIC)
        entry->runtime_bytes[CODE_LEAK_INLINE_TREE] =
            GUESSED_TREE_BYTES + GUESSED_TREE_RATIO * entry->size;
    code_index_leave(ticket);
    limit_leak();
}

void il_maps_on_load(uintptr_t start)
{
    if (has_key)
        pthread_setspecific(last_start, (void *)start);
    debug_info_on_compiled();
    if (wants_trees && !debug_info_covers_dynamic_methods())
        count_unannounced_tree(start);
}

void il_maps_on_private_event(const cameo_event *event)
{
    clr_debug_info info;
    if (!has_key || !clr_read_debug_info(event, &info))
        return;
    byte_range chunk = cursor_bytes(&info.rest, info.data_size);
    if (info.rest.failed)
        return;
    uintptr_t start = (uintptr_t)pthread_getspecific(last_start);
    unsigned ticket = code_index_enter();
    code_entry *entry = code_index_find(start);
    if (entry && entry->kind != CODE_STUB && entry->start == start &&
        entry->function == info.method_id) {
        entry->runtime_bytes[CODE_LEAK_INLINE_TREE] +=
            estimate_runtime_bytes(entry, info.data_size);
        take_chunk(entry, info.chunk_index, chunk);
    } else {
        untracked_bytes += estimate_runtime_bytes(NULL, info.data_size);
    }
    code_index_leave(ticket);
    limit_leak();
}

static int by_offset(const void *left, const void *right)
{
    const recording_position *a = left;
    const recording_position *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

// Generic code is unloaded with its type arguments. Code from before the recording has no tier, and
// its amount cannot grow.
static bool may_be_unloadable(cameo_scope *s, const code_entry *entry)
{
    if (entry->kind != CODE_JITTED || entry->tier == RECORDING_TIER_UNKNOWN)
        return false;
    return entry->generic ||
           cameo_get_module_info2(s, (cameo_module_id){entry->module}).value.flags &
               CAMEO_MODULE_COLLECTIBLE;
}

// An epilog, or code of no statement, counts as the statement before it.
static inline_tree *fetch_plain_map(cameo_scope *s, code_entry *entry)
{
    cameo_mark mark = cameo_scope_mark(s);
    cameo_il_to_native_list map = {0};
    if (code_index_leaked_bytes(CODE_LEAK_IL_MAP) > MAX_LEAKED_BYTES &&
        may_be_unloadable(s, entry)) {
        is_pending[NOTE_MAPS_STOPPED] = true;
    } else if (modules_can_name(s, (cameo_function_id){entry->function})) { // this reads its IL
        map = cameo_get_il_to_native_mapping3(s, entry->start).value;
        entry->runtime_bytes[CODE_LEAK_IL_MAP] = (uint32_t)(MAP_BYTES + map.count * MAP_ROW_BYTES);
    }
    inline_tree *tree = map.count ? inline_tree_new(0, map.count) : NULL;
    if (tree) {
        recording_position *positions = inline_tree_positions(tree);
        tree->position_count = 0;
        for (const cameo_il_to_native *at = map.items; at < map.items + map.count; at++) {
            bool is_empty = at->native_start == at->native_end && at->native_end != 0;
            if (!is_empty && at->il_offset != IL_NO_MAPPING && at->il_offset != IL_EPILOG)
                positions[tree->position_count++] = (recording_position){
                    at->native_start, 0,
                    at->il_offset == IL_PROLOG ? RECORDING_NO_IL_OFFSET : at->il_offset};
        }
        qsort(positions, tree->position_count, sizeof *positions, by_offset);
    }
    cameo_scope_reset(s, mark);
    return tree;
}

// Naming is expensive, and many inlinees leave no code, so those stay nameless.
static void name_inlinees(cameo_scope *s, inline_tree *tree)
{
    recording_inlinee *inlinees = inline_tree_inlinees(tree);
    for (uint32_t i = 0; i < tree->position_count; i++) {
        uint32_t at = inline_tree_positions(tree)[i].inlinee;
        for (; at != 0 && tree->functions[at - 1] != 0; at = inlinees[at - 1].parent) {
            inlinees[at - 1].method =
                method_records_id(s, (cameo_function_id){tree->functions[at - 1]});
            tree->functions[at - 1] = 0;
        }
    }
}

void il_maps_describe(cameo_scope *s, code_entry *entry)
{
    inline_tree *tree = code_index_swap_extra(entry, NULL, 0);
    // A dynamic method may have been freed by now, so the runtime is asked only about its inlinees.
    bool is_dynamic = entry->kind == CODE_DYNAMIC;
    if (tree && tree->inlinee_count != UNFINISHED) {
        inline_repair_tree(s, tree, is_dynamic ? 0 : entry->function);
        name_inlinees(s, tree);
    } else {
        free(tree);
        tree = is_dynamic ? NULL : fetch_plain_map(s, entry);
    }
    store_tree(entry, tree);
}

void il_maps_write(recording_writer *writer, code_entry *entry, uint32_t code)
{
    inline_tree *tree = code_index_swap_extra(entry, NULL, 0);
    if (tree && tree->inlinee_count != UNFINISHED) {
        recording_il_map map = {code, inline_tree_inlinees(tree), tree->inlinee_count,
                                inline_tree_positions(tree), tree->position_count};
        recording_write(writer, &map);
    }
    free(tree);
}
