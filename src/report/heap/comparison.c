// Matches types by name, and paths step by step. The way from a root to a service differs between
// snapshots, with the timers and requests of the moment. So the only object of its type is matched
// wherever it is, and the paths below it go by it.
#include "report/heap/comparison.h"

#include "util/command/map.h"
#include "util/command/memory.h"
#include "util/command/text_pool.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    heap_comparison c;
    text_pool *keys;
    index_map type_by_key, path_by_key;
} joiner;

static uint32_t *join_types(joiner *j, const profile_heap *side, bool is_before)
{
    profile_heap *all = &j->c.after;
    uint32_t *moved = memory_new(side->type_count, sizeof *moved);
    for (size_t i = 0; i < side->type_count; i++) {
        const heap_type *type = &side->types[i];
        uint32_t index = moved[i] =
            map_intern(&j->type_by_key, (uintptr_t)text_intern(j->keys, type->name),
                       (uint32_t)all->type_count);
        if (index == all->type_count) {
            all->types[all->type_count++] = *type;
            all->types[index].all = is_before ? (heap_amount){0} : type->all;
        }
        if (is_before)
            j->c.type_before[index] = type->all;
    }
    return moved;
}

static uintptr_t key_of(const joiner *j, const heap_path *path)
{
    const profile_heap *all = &j->c.after;
    if (path->step != HEAP_STEP_ROOT && all->types[path->type].all.count == 1 &&
        j->c.type_before[path->type].count == 1 && !heap_path_is_container(all, path))
        return (uintptr_t)text_format(j->keys, "%" PRIu32, path->type);
    return (uintptr_t)text_format(j->keys, "%" PRIu32 " %" PRIu32 " %d %zu %s%s", path->parent,
                                  path->type, (int)path->step, strlen(path->name), path->name,
                                  path->method);
}

static void join_earlier_paths(joiner *j, const profile_heap *before, const uint32_t *types)
{
    profile_heap *all = &j->c.after;
    uint32_t *moved = memory_new(before->path_count, sizeof *moved);
    for (size_t i = 1; i < before->path_count; i++) {
        const heap_path *old = &before->paths[i];
        heap_path path = {moved[old->parent], old->step == HEAP_STEP_ROOT ? 0 : types[old->type],
                          old->step,          old->is_own,
                          old->name,          old->method,
                          .link = old->link};
        moved[i] = map_intern(&j->path_by_key, key_of(j, &path), (uint32_t)all->path_count);
        if (moved[i] == all->path_count)
            APPEND(all->paths, all->path_count, path);
        heap_amount_add(&j->c.path_before[moved[i]], old->own);
    }
    free(moved);
}

heap_comparison heap_compare(const profile_heap *before, const profile_heap *after)
{
    joiner j = {
        .c.after.types = memory_new(before->type_count + after->type_count, sizeof(heap_type)),
        .c.type_before = memory_new(before->type_count + after->type_count, sizeof(heap_amount)),
        .c.path_before = memory_new(before->path_count + after->path_count, sizeof(heap_amount)),
        .keys = text_pool_new(),
    };
    free(join_types(&j, after, false));
    uint32_t *types = join_types(&j, before, true);
    for (uint32_t i = 0; i < after->path_count; i++) {
        heap_path path = after->paths[i];
        path.type = path.step == HEAP_STEP_ROOT ? 0 : path.type;
        APPEND(j.c.after.paths, j.c.after.path_count, path);
        if (i)
            map_set(&j.path_by_key, key_of(&j, &path), i);
    }
    join_earlier_paths(&j, before, types);
    free(types);
    text_pool_free(j.keys);
    map_free(&j.type_by_key);
    map_free(&j.path_by_key);
    return j.c;
}

void heap_comparison_free(heap_comparison *c)
{
    heap_free(&c->after);
    free(c->type_before);
    free(c->path_before);
}
