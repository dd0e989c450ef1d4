// Gives each type on a path with the field that leads on. Arrays, the inner types of collections
// and an event's list of handlers are left out: each is a part of the step before it.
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
    if (!next || next->step != HEAP_STEP_FIELD || path->step != HEAP_STEP_FIELD)
        return false;
    const heap_type *type = &heap->types[path->type];
    if (type->is_array)
        return *path->name && !(path->is_own && *next->name);
    if (!str_starts_with(type->name, "System.Collections.") ||
        !heap_path_is_container(heap, &heap->paths[path->parent]))
        return strcmp(next->name, "_invocationList") == 0;
    // Such as Dictionary<...>.Entry, or ConcurrentQueueSegment<...> in a ConcurrentQueue<...>.
    const char *owner = heap->types[heap->paths[path->parent].type].name;
    size_t length = strcspn(owner, "<");
    return strstr(type->name, ">.") ||
           (strncmp(type->name, owner, length) == 0 && type->name[length] != '<');
}

static char *spell(const profile_heap *heap, uint32_t first, uint32_t last, const exit_field *next,
                   size_t limit)
{
    char **steps = NULL; // from the last
    size_t count = 0;
    exit_field field;
    for (uint32_t at = last; at; at = at == first ? 0 : heap->paths[at].parent) {
        const heap_path *path = &heap->paths[at];
        if (next && next->step != HEAP_STEP_FIELD)
            APPEND(steps, count,
                   str_copy(next->step == HEAP_STEP_SKIPPED ? "…" : "dependent handle"));
        if (next && heap_field_is_static(next->name))
            APPEND(steps, count, str_copy(next->name));
        else if (at == first || !is_left_out(heap, path, next))
            APPEND(steps, count, describe(heap, path, next, at == first));
        field = (exit_field){path->step, path->name};
        next = &field;
    }
    char *text = NULL;
    for (size_t i = count; i--;) {
        if (count <= limit || i + 1 == count || i + 2 < limit)
            str_join(&text, HEAP_ARROW, steps[i]);
        else if (i + 2 == count)
            str_join(&text, HEAP_ARROW, "…");
        free(steps[i]);
    }
    free(steps);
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
