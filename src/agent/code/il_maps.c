// Keeps a body's inline tree in its entry's `extra`. Calls the index, describe.h and the kit.
#include "agent/code/il_maps.h"

#include "agent/code/describe.h"
#include "agent/code/inline_calls.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    RICH_DEBUG_INFO = 189,
    FIRST_RUNTIME = 8
};

#define LAST_CHUNK UINT32_C(0x80000000)
#define IL_NO_MAPPING UINT32_C(0xffffffff)
#define IL_PROLOG UINT32_C(0xfffffffe)
#define IL_EPILOG UINT32_C(0xfffffffd)

// A tree with this count is not one yet: its positions' room holds the chunks that have come.
#define UNFINISHED UINT32_MAX

// The event names the method, not which of its bodies; that is the one that the same thread has
// just announced. A key, since a thread-local variable would tie the agent to the loader.
static pthread_key_t last_start;
static bool has_key;

__attribute__((constructor)) static void create_key(void)
{
    has_key = pthread_key_create(&last_start, NULL) == 0;
}

__attribute__((destructor)) static void delete_key(void)
{
    if (has_key)
        pthread_key_delete(last_start);
}

const char *il_maps_why_no_inlining(cameo_scope *s, bool attached)
{
    const char *setting = getenv("DOTNET_RichDebugInfo");
    if (cameo_get_runtime_information(s).value.major < FIRST_RUNTIME)
        return "inlined frames are absent, and count as their callers: they need .NET 8 or later";
    if (attached)
        return "inlined frames are absent after an attach, and count as their callers: "
               "to see them, let cameo start the program";
    if (!setting || strtoul(setting, NULL, 16) == 0)
        return "inlined frames are absent, and count as their callers: DOTNET_RichDebugInfo was "
               "not 1";
    return NULL;
}

void il_maps_on_load(uintptr_t start)
{
    if (has_key)
        pthread_setspecific(last_start, (void *)start);
}

/// Takes `chunks`, which may be NULL, and returns them with `more` after; NULL if that is too much.
static inline_tree *add_chunk(inline_tree *chunks, cursor more)
{
    size_t before = chunks ? chunks->size : sizeof *chunks;
    size_t size = before + (more.end - more.at);
    inline_tree *grown = size <= INLINE_TREE_MOST_BYTES ? realloc(chunks, size) : NULL;
    if (!grown) {
        free(chunks);
        return NULL;
    }
    memcpy((uint8_t *)grown + before, more.data + more.at, size - before);
    grown->size = size;
    grown->inlinee_count = UNFINISHED;
    return grown;
}

static void keep(code_entry *entry, inline_tree *tree)
{
    free(code_index_swap_extra(entry, tree, tree ? tree->size : 0));
}

static void take_chunk(code_entry *entry, uint32_t number, cursor data)
{
    if (number == LAST_CHUNK) { // and the first: nearly always
        inline_tree *tree = inline_tree_decode(data.data + data.at, data.end - data.at);
        if (tree)
            keep(entry, tree);
        return;
    }
    inline_tree *chunks = code_index_swap_extra(entry, NULL, 0);
    if (number == 0 ? chunks != NULL : !chunks || chunks->inlinee_count != UNFINISHED) {
        keep(entry, chunks); // the worker came first, or a chunk was dropped
        return;
    }
    chunks = add_chunk(chunks, data);
    if (chunks && (number & LAST_CHUNK)) {
        keep(entry,
             inline_tree_decode((const uint8_t *)chunks->functions, chunks->size - sizeof *chunks));
        free(chunks);
    } else {
        keep(entry, chunks);
    }
}

void il_maps_on_private_event(uint32_t id, cameo_bytes payload)
{
    if (id != RICH_DEBUG_INFO || !has_key)
        return;
    cursor c = {payload.data, 0, payload.size, false};
    cursor_skip(&c, 2); // the runtime's instance
    uintptr_t function = cursor_unsigned(&c, 8);
    cursor_skip(&c, 16); // the versions of the code and of the IL
    uint32_t chunk = cursor_u32(&c);
    uint32_t size = cursor_u32(&c);
    if (c.failed || size > c.end - c.at)
        return;
    c.end = c.at + size;

    // A dynamic method's inlinees could not be named: nothing keeps them alive while we ask.
    uintptr_t start = (uintptr_t)pthread_getspecific(last_start);
    unsigned ticket = code_index_enter();
    code_entry *entry = code_index_find(start);
    if (entry && entry->kind == CODE_JITTED && entry->start == start && entry->function == function)
        take_chunk(entry, chunk, c);
    code_index_leave(ticket);
}

static int by_offset(const void *left, const void *right)
{
    const recording_position *a = left;
    const recording_position *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

// An epilog, or code of no statement, counts as the statement before it.
static inline_tree *fetch_plain_map(cameo_scope *s, uintptr_t start)
{
    cameo_mark mark = cameo_scope_mark(s);
    cameo_il_to_native_list map = cameo_get_il_to_native_mapping3(s, start).value;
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

// Naming is dear, and many inlinees leave no code, so those stay nameless.
static void name_inlinees(cameo_scope *s, inline_tree *tree)
{
    recording_inlinee *inlinees = inline_tree_inlinees(tree);
    for (uint32_t i = 0; i < tree->position_count; i++) {
        uint32_t at = inline_tree_positions(tree)[i].inlinee;
        for (; at != 0 && tree->functions[at - 1] != 0; at = inlinees[at - 1].parent) {
            inlinees[at - 1].method =
                describe_method(s, (cameo_function_id){tree->functions[at - 1]});
            tree->functions[at - 1] = 0;
        }
    }
}

void il_maps_describe(cameo_scope *s, code_entry *entry)
{
    inline_tree *tree = code_index_swap_extra(entry, NULL, 0);
    if (tree && tree->inlinee_count != UNFINISHED) {
        inline_calls_mend(s, tree, entry->function);
        name_inlinees(s, tree);
    } else {
        free(tree);
        tree = fetch_plain_map(s, entry->start);
    }
    keep(entry, tree);
}

void il_maps_write(recording_writer *writer, code_entry *entry, uint32_t code)
{
    inline_tree *tree = code_index_swap_extra(entry, NULL, 0);
    if (tree && tree->inlinee_count != UNFINISHED) {
        recording_il_map map = {code, inline_tree_inlinees(tree), tree->inlinee_count,
                                inline_tree_positions(tree), tree->position_count};
        recording_write_il_map(writer, &map);
    }
    free(tree);
}
