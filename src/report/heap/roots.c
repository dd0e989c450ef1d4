// Names the roots, and puts them in an order that does not depend on that of their records.
#include "report/heap/roots.h"

#include "report/heap/names.h"
#include "report/symbols/state_machines.h"
#include "util/command/memory.h"
#include "util/command/str.h"

#include <inttypes.h>
#include <stdlib.h>

// What lasts comes first, since that is where a leak is.
static const struct {
    const char *name;
    unsigned rank;
} kinds[] = {
    [RECORDING_ROOT_STATIC] = {"static", 0},
    [RECORDING_ROOT_THREAD_STATIC] = {"thread static", 1},
    [RECORDING_ROOT_STACK] = {"thread", 2},
    [RECORDING_ROOT_HANDLE] = {"GC handle", 3},
    [RECORDING_ROOT_PINNED_HANDLE] = {"pinned GC handle", 3},
    [RECORDING_ROOT_OTHER] = {"the runtime", 4},
    [RECORDING_ROOT_FINALIZER_QUEUE] = {"finalizer queue", 5},
};

typedef struct {
    heap_root root;
    const char *method; // of a stack, as " in Shop.Worker.Run"; NULL for other kinds
    uint32_t tid, thread_count;
    uint32_t index; // before sorting
} gathered;

static gathered describe(profile *p, const recording_heap_root *recorded, const catalog *strings,
                         bool raw_names)
{
    const recording_record *string = catalog_find(strings, RECORDING_STRING, recorded->name);
    const char *raw = string ? string->string.text : "";
    uint32_t kind = recorded->kind < sizeof kinds / sizeof *kinds ? recorded->kind : 0;
    bool is_stack = kind == RECORDING_ROOT_STACK;
    bool is_static = kind == RECORDING_ROOT_STATIC || kind == RECORDING_ROOT_THREAD_STATIC;
    char *member = raw_names  ? str_copy(raw)
                   : is_stack ? state_machine_bare_name(raw)
                              : heap_name_field(raw);
    const char *joint = !*member   ? (is_static ? " field with no name" : "")
                        : is_stack ? " in "
                                   : " ";
    gathered g = {
        .root = {text_format(p->text, "%s%s%s", kinds[kind].name, joint, member),
                 heap_name_is_own(raw), kinds[kind].rank, is_stack},
        .method = is_stack ? text_format(p->text, "%s%s", joint, member) : NULL,
        .tid = recorded->tid,
    };
    free(member);
    return g;
}

static int by_precedence(const void *left, const void *right)
{
    const heap_root *a = &((const gathered *)left)->root, *b = &((const gathered *)right)->root;
    if (a->rank != b->rank)
        return COMPARE(a->rank, b->rank);
    return a->is_own != b->is_own ? COMPARE(b->is_own, a->is_own) : strcmp(a->name, b->name);
}

// Ids and the number of threads differ from run to run, so a comparison leaves them out.
static const char *name_threads(const profile *p, const index_map *thread_by_tid, const gathered *g)
{
    if (!g->method || !g->tid || p->merges_same_names)
        return g->root.name;
    if (g->thread_count > 1)
        return text_format(p->text, "%" PRIu32 " threads%s", g->thread_count, g->method);
    uint32_t thread = map_get(thread_by_tid, g->tid);
    const char *name = thread == MAP_ABSENT ? "" : p->threads[thread].name;
    return text_format(p->text, *name ? "thread %" PRIu32 " (%s)%s" : "thread %" PRIu32 "%s%s",
                       g->tid, name, g->method);
}

heap_roots heap_roots_new(profile *p, const heap_recorded *recorded, const catalog *strings,
                          bool raw_names)
{
    heap_roots roots = {.of_record = memory_new(recorded->root_count, sizeof *roots.of_record)};
    gathered *all = memory_new(recorded->root_count, sizeof *all);
    size_t count = 0;
    index_map by_record = {0}, by_name = {0}, threads = {0}, thread_by_tid = {0};
    for (size_t i = 0; i < recorded->root_count; i++) {
        const recording_heap_root *r = &recorded->roots[i];
        roots.of_record[i] = PROFILE_NONE;
        if (r->kind == RECORDING_ROOT_DEPENDENT_HANDLE)
            continue;
        uint32_t index = map_get(&by_record, map_pair(r->kind, r->name));
        if (index >= count) {
            gathered g = describe(p, r, strings, raw_names);
            g.index = index = map_intern(&by_name, (uintptr_t)g.root.name, (uint32_t)count);
            if (index == count)
                all[count++] = g;
            map_set(&by_record, map_pair(r->kind, r->name), index);
        }
        all[index].thread_count += map_intern(&threads, map_pair(index, r->tid), (uint32_t)i) == i;
        roots.of_record[i] = index;
    }
    memory_sort(all, count, sizeof *all, by_precedence);
    for (uint32_t i = 0; i < p->thread_count; i++)
        map_set(&thread_by_tid, p->threads[i].tid, i);
    uint32_t *moved = memory_new(count, sizeof *moved);
    for (uint32_t i = 0; i < count; i++) {
        moved[all[i].index] = i;
        all[i].root.name = name_threads(p, &thread_by_tid, &all[i]);
        APPEND(roots.items, roots.count, all[i].root);
    }
    for (size_t i = 0; i < recorded->root_count; i++)
        if (roots.of_record[i] != PROFILE_NONE)
            roots.of_record[i] = moved[roots.of_record[i]];
    APPEND(roots.items, roots.count,
           (heap_root){text_intern(p->text, "no known root"), .rank = UINT32_MAX});
    free(moved);
    free(all);
    map_free(&by_record);
    map_free(&by_name);
    map_free(&threads);
    map_free(&thread_by_tid);
    return roots;
}

void heap_roots_free(heap_roots *roots)
{
    free(roots->items);
    free(roots->of_record);
}
