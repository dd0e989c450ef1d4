// Prints the generations, the largest retainers and the types of a heap snapshot.
#include "report/text/heap.h"

#include "report/text/heap_rows.h"
#include "util/command/memory.h"
#include "util/command/units.h"

#include <stdlib.h>

enum {
    SUMMARY_ROWS = 5,
    SUMMARY_PART = 100, // a smaller part of the heap is left out of the summary
};

static void write_areas(FILE *out, const profile_heap *heap)
{
    const char *separator = "";
    for (size_t i = 0; i < HEAP_AREA_COUNT; i++) {
        if (!heap->areas[i].count)
            continue;
        fprintf(out, "%s%s: %s", separator, heap_area_names[i],
                units_format(UNIT_BYTES, heap->areas[i].size).text);
        separator = ", ";
    }
    fputs(*separator ? "\n" : "", out);
}

static void write_retainers(FILE *out, const profile_heap *heap, size_t limit, uint64_t smallest)
{
    uint64_t *sizes = memory_new(heap->path_count, sizeof *sizes);
    for (size_t i = 0; i < heap->path_count; i++)
        sizes[i] = heap->paths[i].own.size;
    heap_retainers found = heap_retainers_find(heap, sizes, limit);
    if (found.count)
        fprintf(out, "\n%15s %10s  %s\n", "Size", "Objects", "Held by");
    for (size_t i = 0; i < found.count && (!i || found.items[i].size >= smallest); i++) {
        const heap_retainer *r = &found.items[i];
        int column = fprintf(out, "%5.1f%% %8s %10s  ", units_percent(r->size, heap->all.size),
                             units_format(UNIT_BYTES, r->size).text,
                             units_format(UNIT_COUNT, heap->paths[r->last].own.count).text);
        report_write_retainer(out, heap, r, column);
    }
    heap_retainers_free(&found);
    free(sizes);
}

static int write_amounts(FILE *out, const profile_heap *heap, heap_amount own, uint64_t retained)
{
    return fprintf(out, "%5.1f%% %8s %10s %8s", units_percent(own.size, heap->all.size),
                   units_format(UNIT_BYTES, own.size).text,
                   units_format(UNIT_COUNT, own.count).text,
                   units_format(UNIT_BYTES, retained).text);
}

static void write_area_table(FILE *out, const profile_heap *heap)
{
    fprintf(out, "\n%15s %10s %8s  %s\n", "Own size", "Objects", "Retained", "Generation or heap");
    for (size_t i = 0; i < HEAP_AREA_COUNT; i++) {
        if (heap->areas[i].count) {
            write_amounts(out, heap, heap->areas[i], heap->area_retained[i]);
            fprintf(out, "  %s\n", heap_area_names[i]);
        }
    }
}

static int by_own_size(const void *left, const void *right)
{
    const heap_type *a = left, *b = right;
    return a->all.size != b->all.size ? COMPARE(b->all.size, a->all.size)
                                      : strcmp(a->name, b->name);
}

static int write_type_areas(FILE *out, const profile_heap *heap, const heap_type *type)
{
    int width = 0;
    for (size_t i = 0; i < HEAP_AREA_COUNT; i++) {
        units_text size = units_format(UNIT_BYTES, type ? type->areas[i].size : 0);
        if (heap->areas[i].count)
            width += fprintf(out, " %7s",
                             !type                  ? heap_area_names[i]
                             : type->areas[i].count ? size.text
                                                    : "-");
    }
    return width;
}

// By own size: every type on the way from a root to a leak retains all of it.
static void write_types(FILE *out, const profile_heap *heap, size_t limit, bool is_summary)
{
    size_t count = heap->type_count, shown = limit && limit < count ? limit : count;
    if (!count)
        return;
    heap_type *types = memcpy(memory_new(count, sizeof *types), heap->types, count * sizeof *types);
    memory_sort(types, count, sizeof *types, by_own_size);
    fprintf(out, "\n%15s %10s %8s", "Own size", "Objects", "Retained");
    if (!is_summary)
        write_type_areas(out, heap, NULL);
    fputs("  Type\n", out);
    int column = 0;
    for (const heap_type *type = types; type < types + shown; type++) {
        column = write_amounts(out, heap, type->all, type->retained);
        column += is_summary ? 0 : write_type_areas(out, heap, type);
        column += fprintf(out, "  ");
        report_write_heap_type(out, type, is_summary ? column : 0);
    }
    if (shown < count && !is_summary)
        fprintf(out, "%*s(and %s more)\n", column, "",
                units_format(UNIT_COUNT, count - shown).text);
    free(types);
}

void report_write_heap(FILE *out, const profile *p, size_t limit)
{
    if (!p->heap.path_count)
        return;
    uint64_t pause = profile_pause_time(p);
    if (pause)
        fprintf(out, "the program was paused for %s\n", units_format(UNIT_NANOSECONDS, pause).text);
    write_retainers(out, &p->heap, limit, 0);
    write_types(out, &p->heap, limit, false);
    write_area_table(out, &p->heap);
}

void report_write_heap_summary(FILE *out, const profile *p)
{
    if (!p->heap.path_count)
        return;
    write_areas(out, &p->heap);
    write_retainers(out, &p->heap, SUMMARY_ROWS, p->heap.all.size / SUMMARY_PART);
    write_types(out, &p->heap, SUMMARY_ROWS, true);
    fputs("\n`cameo report FILE --paths TYPE` shows what keeps a type alive, and `cameo diff` of "
          "two snapshots what grew.\n",
          out);
}
