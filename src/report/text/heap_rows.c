// Breaks a path into lines at its arrows.
#include "report/text/heap_rows.h"

#include "report/heap/path_text.h"

#include <stdlib.h>

enum {
    LINE_WIDTH = 120,
    MAX_STEPS = 7,
    MAX_FURTHER_STEPS = 4, // of the lines that follow a retainer's first
    NEAR_ROOT = 3,
};

static int count_characters(const char *text, size_t size)
{
    int count = 0;
    for (size_t i = 0; i < size; i++)
        count += (text[i] & 0xc0) != 0x80;
    return count;
}

/// Starts a line of its own if there is a `label`. Frees `text`.
static void write_wrapped(FILE *out, const char *label, char *text, int column)
{
    int at = label ? fprintf(out, "%*s  %s ", column, "", label) : column;
    for (const char *c = text; *c;) {
        const char *next = strstr(c + 1, HEAP_ARROW);
        size_t size = next ? (size_t)(next - c) : strlen(c);
        int width = count_characters(c, size);
        if (c != text && at + width > LINE_WIDTH)
            at = fprintf(out, "\n%*s", column + (label ? 3 : 1), "") - 1;
        fwrite(c, 1, size, out);
        at += width;
        c += size;
    }
    fputc('\n', out);
    free(text);
}

static void write_shared(FILE *out, const profile_heap *heap, uint32_t shared, int column)
{
    if (shared)
        write_wrapped(out, "also held by",
                      heap_path_other_text(heap, shared, MAX_FURTHER_STEPS + 1), column);
}

void report_write_retainer(FILE *out, const profile_heap *heap, const heap_retainer *retainer,
                           int column)
{
    size_t depth = 0;
    for (uint32_t at = retainer->holder; heap->paths[at].parent; at = heap->paths[at].parent)
        depth++;
    uint32_t first = depth > NEAR_ROOT ? retainer->holder : 0;
    write_wrapped(out, NULL,
                  heap_path_text(heap, first, retainer->last, MAX_STEPS + (first ? 0 : depth)),
                  column);
    if (first)
        write_wrapped(out, "from", heap_path_text(heap, 0, first, MAX_FURTHER_STEPS - 1), column);
    write_shared(out, heap, retainer->shared, column);
}

void report_write_heap_path(FILE *out, const profile_heap *heap, uint32_t path, uint32_t shared,
                            int column)
{
    write_wrapped(out, NULL, heap_path_text(heap, 0, path, SIZE_MAX), column);
    write_shared(out, heap, shared, column);
}

void report_write_heap_type(FILE *out, const heap_type *type, int column)
{
    bool fits = (size_t)column + strlen(type->name) <= LINE_WIDTH;
    fprintf(out, "%s\n", fits ? type->name : type->short_name);
}
