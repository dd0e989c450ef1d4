// Writes a heap's facts and types, and the paths of a comparison as stacks.
#include "report/html/html_heap.h"

#include "util/command/memory.h"
#include "util/command/text_pool.h"
#include "util/command/units.h"

#include <stdlib.h>

void html_write_heap_facts(json *j, const profile *p)
{
    uint64_t pause = profile_pause_time(p);
    json_string(j, NULL, "heap snapshot");
    if (pause)
        html_write_text(j, "the program was paused for %s",
                        units_format(UNIT_NANOSECONDS, pause).text);
    for (size_t i = 0; i < HEAP_AREA_COUNT; i++)
        if (p->heap.areas[i].count)
            html_write_text(j, "%s: %s", heap_area_names[i],
                            units_format(UNIT_BYTES, p->heap.areas[i].size).text);
}

static void write_type(json *j, const profile_heap *heap, const heap_type *type,
                       const heap_amount *before)
{
    json_begin_object(j, NULL);
    json_string(j, "name", type->name);
    json_string(j, "short", type->short_name);
    json_string(j, "module", type->module);
    json_bool(j, "isOwn", type->is_own);
    json_integer(j, "count", type->all.count);
    json_integer(j, "size", type->all.size);
    if (before) {
        json_integer(j, "countBefore", before->count);
        json_integer(j, "sizeBefore", before->size);
    } else {
        json_integer(j, "retained", type->retained);
        json_begin_array(j, "areas");
        for (size_t i = 0; i < HEAP_AREA_COUNT; i++)
            if (heap->areas[i].count)
                json_integer(j, NULL, type->areas[i].size);
        json_end_array(j);
    }
    json_end_object(j);
}

void html_write_heap_types(json *j, const profile_heap *heap, const heap_amount *before)
{
    json_begin_object(j, "heap");
    json_begin_array(j, "areas");
    for (size_t i = 0; !before && i < HEAP_AREA_COUNT; i++)
        if (heap->areas[i].count)
            json_string(j, NULL, heap_area_names[i]);
    json_end_array(j);
    json_begin_array(j, "types");
    for (size_t i = 0; i < heap->type_count; i++)
        write_type(j, heap, &heap->types[i], before ? &before[i] : NULL);
    json_end_array(j);
    json_end_object(j);
}

typedef struct {
    json *j;
    html_stacks *stacks;
    text_pool *names;
    index_map method_by_name;
} path_writer;

static uint32_t add_frame(path_writer *w, uint32_t parent, const char *name)
{
    uint32_t count = (uint32_t)w->method_by_name.count;
    uint32_t method = map_intern(&w->method_by_name, (uintptr_t)text_intern(w->names, name), count);
    if (method == count)
        html_write_named_method(w->j, name, PROFILE_LEAF, "");
    return html_add_stack(w->stacks, parent, method);
}

static void add_row(html_rows *rows, uint32_t stack, heap_amount amount, bool is_before)
{
    if (amount.count)
        APPEND(rows->rows, rows->count,
               (html_row){stack, .part = is_before, .value = amount.size, .count = amount.count});
}

void html_write_heap_changes(json *j, const heap_comparison *c, html_stacks *stacks,
                             html_rows *rows)
{
    path_writer w = {j, stacks, .names = text_pool_new()};
    uint32_t *stack_of = memory_new(c->after.path_count, sizeof *stack_of);
    json_begin_array(j, "methods");
    for (size_t i = 1; i < c->after.path_count; i++) {
        const heap_path *path = &c->after.paths[i];
        uint32_t parent = stack_of[path->parent];
        if (heap_step_marker(path->step))
            parent = add_frame(&w, parent, heap_step_marker(path->step));
        stack_of[i] = add_frame(&w, parent, heap_frame_name(w.names, &c->after, path));
        add_row(rows, stack_of[i], path->own, false);
        add_row(rows, stack_of[i], c->path_before[i], true);
    }
    json_end_array(j);
    free(stack_of);
    map_free(&w.method_by_name);
    text_pool_free(w.names);
}
