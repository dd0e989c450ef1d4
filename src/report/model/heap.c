// Names a heap's generations, tells containers from other types, and frees a heap.
#include "report/model/heap.h"

#include "util/prefix.h"

#include <stdlib.h>

const char *const heap_area_names[HEAP_AREA_COUNT] = {"gen 0",  "gen 1",  "gen 2",  "large",
                                                      "pinned", "frozen", "unknown"};

void heap_graph_free(heap_graph *g)
{
    free(g->first);
    free(g->targets);
    free(g->paths);
    free(g->areas);
    free(g->shapes);
    free(g->addresses);
    free(g->sizes);
    free(g->large_sizes);
    *g = (heap_graph){0};
}

void heap_free(profile_heap *heap)
{
    free(heap->types);
    free(heap->paths);
    heap_graph_free(&heap->graph);
    *heap = (profile_heap){0};
}

bool heap_path_is_container(const profile_heap *heap, const heap_path *path)
{
    if (path->step == HEAP_STEP_ROOT)
        return false;
    static const char *const prefixes[] = {"System.Collections.", "System.EventHandler",
                                           "System.Action", NULL};
    const heap_type *type = &heap->types[path->type];
    return type->is_array || *path->method || str_starts_with_any(type->name, prefixes);
}

const char *heap_step_marker(heap_step step)
{
    return step == HEAP_STEP_SKIPPED     ? "[...]"
           : step == HEAP_STEP_DEPENDENT ? "[dependent handle]"
                                         : NULL;
}

bool heap_field_is_static(const char *name)
{
    return str_starts_with(name, "static ");
}

const char *heap_frame_name(text_pool *pool, const profile_heap *heap, const heap_path *path)
{
    if (path->step == HEAP_STEP_ROOT)
        return path->name;
    const char *type = heap->types[path->type].name;
    return *path->method ? text_format(pool, "%s (%s)", type, path->method) : type;
}
