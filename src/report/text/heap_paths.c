// `--paths`: the chains of fields that keep the objects of a type alive.
#include "report/text/heap.h"

#include "report/heap/type_search.h"
#include "report/text/caveats.h"
#include "report/text/heap_rows.h"
#include "report/text/summary.h"
#include "util/command/memory.h"
#include "util/command/str.h"
#include "util/command/units.h"

#include <stdlib.h>

enum {
    MAX_LISTED_TYPES = 5,
    MAX_LISTED_LENGTH = 160
};

bool report_has_paths(const profile *p, const report_options *options, report_error *error)
{
    size_t count;
    bool *matches = heap_search_types(&p->heap, options->type, &count);
    char *list = NULL;
    for (size_t i = 0, listed = 0; i < p->heap.type_count && listed < MAX_LISTED_TYPES; i++) {
        const heap_type *type = &p->heap.types[i];
        if (matches[i] && listed++ < MAX_LISTED_TYPES)
            str_join(&list, "; ",
                     strlen(type->name) > MAX_LISTED_LENGTH ? type->short_name : type->name);
    }
    bool is_found = count == 1 || (count && strchr(options->type, '*'));
    const char *wanted = options->type;
    if (!count)
        report_fail(error, "`cameo report FILE -n 0` lists every type that has live objects",
                    "no object in %s is of a type that matches '%s'", p->path, wanted);
    else if (!is_found)
        report_fail(error, "give one of those names, or put a * in the name to take them together",
                    "'%s' matches %zu types: %s%s", wanted, count, list,
                    count > MAX_LISTED_TYPES ? "; ..." : "");
    free(list);
    free(matches);
    return is_found;
}

static int by_retained(const void *left, const void *right)
{
    const heap_path *a = *(const heap_path *const *)left, *b = *(const heap_path *const *)right;
    return a->retained != b->retained ? COMPARE(b->retained, a->retained) : COMPARE(a, b);
}

// Only as far up as the program's own field: what holds the owner of that is another matter.
static uint32_t find_shared(const profile_heap *heap, const heap_path *path)
{
    for (const heap_path *at = path; at->parent; at = &heap->paths[at->parent]) {
        if (at != path && at->is_own && !heap_path_is_container(heap, at))
            break;
        if (heap_path_is_shared(heap, (uint32_t)(at - heap->paths), path->retained))
            return (uint32_t)(at - heap->paths);
    }
    return 0;
}

static void write_types(FILE *out, const profile_heap *heap, const bool *matches, size_t count)
{
    fputc('\n', out);
    for (size_t i = 0, listed = 0; i < heap->type_count && listed < MAX_LISTED_TYPES; i++) {
        const heap_type *type = &heap->types[i];
        if (!matches[i])
            continue;
        listed++;
        fprintf(out, "%s: %s object%s of %s, retaining %s\n", type->name,
                units_format(UNIT_COUNT, type->all.count).text, type->all.count == 1 ? "" : "s",
                units_format(UNIT_BYTES, type->all.size).text,
                units_format(UNIT_BYTES, type->retained).text);
    }
    if (count > MAX_LISTED_TYPES)
        fprintf(out, "(and %s more)\n", units_format(UNIT_COUNT, count - MAX_LISTED_TYPES).text);
}

void report_write_paths(FILE *out, const profile *p, const report_options *options)
{
    const profile_heap *heap = &p->heap;
    report_write_heading(out, p, RECORDING_EVENT_HEAP);
    report_write_losses(out, p, RECORDING_EVENT_HEAP);
    size_t type_count, count = 0;
    bool *matches = heap_search_types(heap, options->type, &type_count);
    write_types(out, heap, matches, type_count);
    const heap_path **rows = memory_new(heap->path_count, sizeof(const heap_path *));
    for (size_t i = 0; i < heap->path_count; i++)
        if (heap->paths[i].own.count && matches[heap->paths[i].type])
            rows[count++] = &heap->paths[i];
    memory_sort(rows, count, sizeof(const heap_path *), by_retained);
    size_t shown = options->limit && options->limit < count ? options->limit : count;
    fprintf(out, "\n%10s %8s %8s  %s\n", "Objects", "Own size", "Retained", "Held by");
    heap_amount rest = {0};
    for (size_t i = 0; i < count; i++) {
        if (i >= shown) {
            heap_amount_add(&rest, rows[i]->own);
            continue;
        }
        int column =
            fprintf(out, "%10s %8s %8s  ", units_format(UNIT_COUNT, rows[i]->own.count).text,
                    units_format(UNIT_BYTES, rows[i]->own.size).text,
                    units_format(UNIT_BYTES, rows[i]->retained).text);
        report_write_heap_path(out, heap, (uint32_t)(rows[i] - heap->paths),
                               find_shared(heap, rows[i]), column);
    }
    if (shown < count)
        fprintf(out, "%10s %8s %8s  (on %s more)\n", units_format(UNIT_COUNT, rest.count).text,
                units_format(UNIT_BYTES, rest.size).text, "",
                units_format(UNIT_COUNT, count - shown).text);
    free(rows);
    free(matches);
}
