// Prints what grew and shrank between two heap snapshots, by retainer and by type.
#include "report/text/heap.h"

#include "report/heap/comparison.h"
#include "report/text/heap_rows.h"
#include "util/command/map.h"
#include "util/command/memory.h"
#include "util/command/units.h"

#include <stdlib.h>

enum {
    SMALLEST_PART = 500 // of the change of the whole heap, for a row to be shown
};

typedef struct {
    heap_amount sides[DIFF_SIDES];
    uint32_t index; // of a type or a retainer
    uint64_t change;
} row;

/// How much more side `larger` has than the other; 0 if it has less.
static uint64_t excess(uint64_t before, uint64_t after, int larger)
{
    uint64_t more = larger == DIFF_AFTER ? after : before, less = before + after - more;
    return more > less ? more - less : 0;
}

static int write_change(FILE *out, value_unit unit, uint64_t before, uint64_t after, int width)
{
    char text[sizeof(units_text) + 1];
    snprintf(text, sizeof text, "%s%s",
             after > before   ? "+"
             : after < before ? "-"
                              : "",
             units_format(unit, after > before ? after - before : before - after).text);
    return fprintf(out, "%*s", width, text);
}

static int write_figures(FILE *out, const row *r, bool is_first, const char *title)
{
    const heap_amount *before = &r->sides[DIFF_BEFORE], *after = &r->sides[DIFF_AFTER];
    if (is_first)
        fprintf(out, "\n%9s %11s %8s %8s  %s\n", "Change", "Objects", "Before", "After", title);
    int column = write_change(out, UNIT_BYTES, before->size, after->size, 9);
    column += write_change(out, UNIT_COUNT, before->count, after->count, 12);
    return column + fprintf(out, " %8s %8s  ", units_format(UNIT_BYTES, before->size).text,
                            units_format(UNIT_BYTES, after->size).text);
}

static int by_change(const void *left, const void *right)
{
    const row *a = left, *b = right;
    return a->change != b->change ? COMPARE(b->change, a->change) : COMPARE(a->index, b->index);
}

/// Sorts the rows, and returns how many to show.
static size_t rank(row *rows, size_t count, int larger, size_t limit, uint64_t smallest)
{
    size_t changed = 0;
    for (row *r = rows; r < rows + count; r++) {
        r->change = excess(r->sides[DIFF_BEFORE].size, r->sides[DIFF_AFTER].size, larger);
        changed += r->change > smallest;
    }
    memory_sort(rows, count, sizeof *rows, by_change);
    return limit && limit < changed ? limit : changed;
}

// The retainers are found in what each path gained, or lost. Their figures are the net ones.
static bool write_retainers(FILE *out, heap_comparison *c, int larger, size_t limit,
                            uint64_t smallest)
{
    profile_heap heap = c->after;
    heap.paths = memory_new(heap.path_count, sizeof *heap.paths);
    uint64_t *sizes = memory_new(heap.path_count, sizeof *sizes);
    for (size_t i = 0; i < heap.path_count; i++) {
        heap.paths[i] = c->after.paths[i];
        sizes[i] = excess(c->path_before[i].size, heap.paths[i].own.size, larger);
        if (larger == DIFF_BEFORE) {
            heap.paths[i].own = c->path_before[i];
            heap.paths[i].other = 0;
        }
    }
    heap_retainers found = heap_retainers_find(&heap, sizes, 0);
    row *rows = memory_new(found.count, sizeof *rows);
    index_map row_by_number = {0};
    for (uint32_t i = 0; i < found.count; i++) {
        uint32_t last = found.items[i].last;
        rows[i] =
            (row){{{c->path_before[last].count, 0}, {c->after.paths[last].own.count, 0}}, i, 0};
        map_set(&row_by_number, found.items[i].number, i);
    }
    for (size_t i = 0; i < heap.path_count; i++) {
        uint32_t index = map_get(&row_by_number, found.of_path[i]);
        if (index != MAP_ABSENT) {
            rows[index].sides[DIFF_BEFORE].size += c->path_before[i].size;
            rows[index].sides[DIFF_AFTER].size += c->after.paths[i].own.size;
        }
    }
    size_t shown = rank(rows, found.count, larger, limit, smallest);
    for (size_t i = 0; i < shown; i++)
        report_write_retainer(
            out, &heap, &found.items[rows[i].index],
            write_figures(out, &rows[i], !i, larger == DIFF_AFTER ? "Grew under" : "Shrank under"));
    map_free(&row_by_number);
    free(rows);
    heap_retainers_free(&found);
    free(sizes);
    free(heap.paths);
    return shown;
}

static bool write_types(FILE *out, const heap_comparison *c, int larger, size_t limit,
                        uint64_t smallest)
{
    const profile_heap *heap = &c->after;
    row *rows = memory_new(heap->type_count, sizeof *rows);
    for (uint32_t i = 0; i < heap->type_count; i++)
        rows[i] = (row){{c->type_before[i], heap->types[i].all}, i, 0};
    size_t shown = rank(rows, heap->type_count, larger, limit, smallest);
    const char *title = larger == DIFF_AFTER ? "Type that grew" : "Type that shrank";
    for (size_t i = 0; i < shown; i++)
        report_write_heap_type(out, &heap->types[rows[i].index],
                               write_figures(out, &rows[i], !i, title));
    free(rows);
    return shown;
}

void diff_write_heap(FILE *out, const diff *d, size_t limit)
{
    const profile_heap *before = &d->sides[DIFF_BEFORE].p->heap;
    const profile_heap *after = &d->sides[DIFF_AFTER].p->heap;
    if (!before->path_count || !after->path_count)
        return;
    heap_comparison c = heap_compare(before, after);
    uint64_t net = excess(before->all.size, after->all.size, after->all.size > before->all.size);
    uint64_t smallest = limit ? net / SMALLEST_PART : 0;
    bool changed = false;
    for (int larger = DIFF_AFTER; larger >= DIFF_BEFORE; larger--) {
        changed |= write_retainers(out, &c, larger, limit, smallest);
        changed |= write_types(out, &c, larger, limit, smallest);
    }
    if (!changed && !net)
        fputs("\nNo type's size changed.\n", out);
    heap_comparison_free(&c);
}
