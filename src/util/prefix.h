// Tests how a C string starts. Calls libc only.
#ifndef CAMEO_UTIL_PREFIX_H
#define CAMEO_UTIL_PREFIX_H

#include <stdbool.h>
#include <string.h>

static inline bool str_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/// `prefixes` ends with NULL.
static inline bool str_starts_with_any(const char *text, const char *const *prefixes)
{
    while (*prefixes && !str_starts_with(text, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

#endif
