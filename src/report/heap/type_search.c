// Compares names in one spelling: lower case, no spaces, keywords, and dots for nested types.
#include "report/heap/type_search.h"

#include "report/heap/names.h"
#include "report/heap/type_spelling.h"
#include "util/command/memory.h"
#include "util/command/str.h"
#include "util/pattern.h"

#include <ctype.h>
#include <stdlib.h>

#define SEPARATORS ",<>[]()*` \t"

typedef enum {
    NO_MATCH,
    AS_PATTERN,
    AS_OWNER, // of a closure or state machine
    WITHOUT_ARGUMENTS,
    WITHOUT_NAMESPACES,
    WHOLE,
    EXACT,
} closeness;

static char *normalize(const char *name)
{
    char *text = memory_new(strlen(name) + 1, 2), *to = text;
    for (const char *c = name; *c;) {
        size_t length = strcspn(c, SEPARATORS);
        const char *keyword = heap_name_keyword(c, length);
        if (keyword)
            to = stpcpy(to, keyword);
        for (const char *end = c + (length ? length : 1); c < end; c++)
            if (!keyword && *c != ' ' && *c != '\t')
                *to++ = (char)(*c == '+' ? '.' : tolower((unsigned char)*c));
    }
    return text;
}

/// Takes `<...>` and reflection's `1 out of `name`, in place.
static char *drop_arguments(char *name)
{
    char *to = name;
    int depth = 0;
    for (const char *c = name; *c; c++) {
        depth += *c == '<';
        if (*c == '`')
            c += strspn(c + 1, "0123456789");
        else if (!depth)
            *to++ = *c;
        depth -= *c == '>' && depth;
    }
    *to = '\0';
    return name;
}

static bool is_end_of(const char *end, const char *name)
{
    size_t before = strlen(name) - strlen(end);
    return str_ends_with(name, end) && (!before || name[before - 1] == '.');
}

static bool are_same_when_short(const char *a, const char *b)
{
    char *short_a = heap_name_short_type(a), *short_b = heap_name_short_type(b);
    bool same = strcmp(short_a, short_b) == 0;
    free(short_a);
    free(short_b);
    return same;
}

static closeness compare(const char *wanted, const char *type)
{
    char *name = normalize(type);
    char *bare_name = drop_arguments(str_copy(name)), *bare = drop_arguments(str_copy(wanted));
    const char *arguments = strchr(wanted, '<');
    bool is_bare_match = is_end_of(bare, bare_name);
    closeness result = NO_MATCH;
    if (strcmp(wanted, name) == 0)
        result = WHOLE;
    else if (is_bare_match && (is_end_of(wanted, name) || are_same_when_short(wanted, name)))
        result = WITHOUT_NAMESPACES;
    else if (is_bare_match && (!arguments || arguments[1 + strspn(arguments + 1, ",")] == '>'))
        result = WITHOUT_ARGUMENTS;
    char *short_name = heap_name_short_type(name);
    if (!result && (pattern_matches(wanted, name) || pattern_matches(wanted, short_name)))
        result = AS_PATTERN;
    free(short_name);
    free(bare);
    free(bare_name);
    free(name);
    return result;
}

static bool *search(const profile_heap *heap, const char *text, size_t *count)
{
    char *wanted = normalize(text);
    closeness *all = memory_new(heap->type_count, sizeof *all), best = AS_PATTERN;
    for (size_t i = 0; *wanted && i < heap->type_count; i++) {
        const heap_type *type = &heap->types[i];
        all[i] = strcmp(text, type->name) == 0 ? EXACT : compare(wanted, type->name);
        if (type->raw_name != type->name && all[i] > AS_OWNER && all[i] < WHOLE)
            all[i] = AS_OWNER;
        if (!all[i] && type->raw_name != type->name && compare(wanted, type->raw_name) > AS_PATTERN)
            all[i] = WITHOUT_ARGUMENTS;
        best = all[i] > best ? all[i] : best;
    }
    bool *matches = memory_new(heap->type_count, sizeof *matches);
    *count = 0;
    for (size_t i = 0; i < heap->type_count; i++)
        *count += matches[i] = all[i] == best;
    free(all);
    free(wanted);
    return matches;
}

bool *heap_search_types(const profile_heap *heap, const char *text, size_t *count)
{
    bool *matches = search(heap, text, count);
    for (int attempt = 0; attempt < 2 && !*count; attempt++) {
        char *respelled = heap_respell_type(text, attempt == 0);
        free(matches);
        matches = search(heap, respelled, count);
        free(respelled);
    }
    return matches;
}
