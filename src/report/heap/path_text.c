// Gives each type on a path with the field that leads on. An array is left out: it is its owner's.
#include "report/heap/path_text.h"

#include "util/command/memory.h"
#include "util/command/str.h"

#include <stdlib.h>

enum {
    MAX_TYPE_LENGTH = 48 // with its arguments, for a type that is not the last
};

/// How a path leads on.
typedef struct {
    heap_step step;
    const char *name;
} exit_field;

typedef struct {
    char **items; // from the last
    size_t count;
} steps;

static char *without_arguments(const char *name)
{
    char *text = memory_new(strlen(name) + 1, sizeof "…"), *to = text;
    int depth = 0;
    for (const char *c = name; *c; c++) {
        depth -= *c == '>' && depth;
        if (!depth)
            *to++ = *c;
        if (*c == '<' && !depth++)
            to = stpcpy(to, "…");
    }
    return text;
}

/// `next` is NULL for the last.
static char *describe(const profile_heap *heap, const heap_path *path, const exit_field *next,
                      bool is_first)
{
    if (path->step == HEAP_STEP_ROOT)
        return str_copy(path->name);
    const heap_type *type = &heap->types[path->type];
    const char *whole = is_first ? type->name : type->short_name;
    char *name = next && !is_first && strlen(whole) > MAX_TYPE_LENGTH ? without_arguments(whole)
                                                                      : str_copy(whole);
    const char *field = next ? next->name : "";
    // Such a name is a phrase, as in "closure in Shop.Cart", so the field cannot follow a dot.
    bool is_phrase = strcspn(name, " ") < strcspn(name, "<(");
    char *text = *path->method ? str_format("%s (%s)", name, path->method)
                 : !*field     ? str_copy(name)
                 : is_phrase   ? str_format("%s (%s)", name, field)
                               : str_format("%s.%s", name, field);
    if (*path->link && !next && !*path->method) {
        char *linked = str_format("%s (linked by %s)", text, path->link);
        free(text);
        text = linked;
    }
    free(name);
    return text;
}

static bool is_left_out(const profile_heap *heap, const heap_path *path, const exit_field *next)
{
    return next && next->step == HEAP_STEP_FIELD && path->step == HEAP_STEP_FIELD &&
           heap->types[path->type].is_array && *path->name && !(path->is_own && *next->name);
}

static char *spell(const profile_heap *heap, uint32_t first, uint32_t last, const exit_field *next,
                   size_t limit)
{
    steps all = {0};
    exit_field field;
    for (uint32_t at = last; at; at = at == first ? 0 : heap->paths[at].parent) {
        const heap_path *path = &heap->paths[at];
        if (next && next->step != HEAP_STEP_FIELD)
            APPEND(all.items, all.count,
                   str_copy(next->step == HEAP_STEP_SKIPPED ? "…" : "dependent handle"));
        if (at == first || !is_left_out(heap, path, next))
            APPEND(all.items, all.count, describe(heap, path, next, at == first));
        field = (exit_field){path->step, path->name};
        next = &field;
    }
    char *text = NULL;
    for (size_t i = all.count; i--;) {
        if (all.count <= limit || i + 1 == all.count || i + 2 < limit)
            str_join(&text, HEAP_ARROW, all.items[i]);
        else if (i + 2 == all.count)
            str_join(&text, HEAP_ARROW, "…");
        free(all.items[i]);
    }
    free(all.items);
    return text;
}

char *heap_path_text(const profile_heap *heap, uint32_t first, uint32_t last, size_t limit)
{
    return spell(heap, first, last, NULL, limit);
}

char *heap_path_other_text(const profile_heap *heap, uint32_t path, size_t limit)
{
    const heap_path *it = &heap->paths[path];
    return spell(heap, 0, it->other, &(exit_field){it->other_step, it->other_name}, limit);
}
