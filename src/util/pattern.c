// Matches names against patterns. Calls libc only, and nothing that depends on the locale.
#include "util/pattern.h"

#include <string.h>

static int fold(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/// Where the first occurrence of the `length` bytes at `literal` ends, or NULL.
static const char *find_literal(const char *name, const char *literal, size_t length)
{
    for (;; name++) {
        size_t same = 0;
        while (same < length && fold(name[same]) == fold(literal[same]))
            same++;
        if (same == length)
            return name + length;
        if (!name[same])
            return NULL;
    }
}

// Neither end is anchored, so the earliest match of each literal is always as good as any other.
static bool matches_line(const char *pattern, const char *name)
{
    for (;;) {
        size_t length = strcspn(pattern, "*\n");
        name = find_literal(name, pattern, length);
        if (!name || pattern[length] != '*')
            return name != NULL;
        pattern += length + 1;
    }
}

bool pattern_matches(const char *patterns, const char *name)
{
    while (!matches_line(patterns, name)) {
        patterns = strchr(patterns, '\n');
        if (!patterns)
            return false;
        patterns++;
    }
    return true;
}
