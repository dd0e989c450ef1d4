// Builds and compares C strings. The caller frees each string that is returned, unless it is
// permanent. As in memory.h, none is ever NULL.
#ifndef CAMEO_UTIL_COMMAND_STR_H
#define CAMEO_UTIL_COMMAND_STR_H

#include "util/prefix.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

char *str_copy(const char *text) __attribute__((returns_nonnull));

/// A copy of at most `length` bytes.
char *str_prefix(const char *text, size_t length) __attribute__((returns_nonnull));

/// A copy with no blanks at either end.
char *str_trim(const char *text) __attribute__((returns_nonnull));

char *str_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
char *str_vformat(const char *format, va_list values)
    __attribute__((format(printf, 1, 0), returns_nonnull));

/// Takes a string from malloc, or NULL, and returns it as a permanent one: it lasts until the
/// command ends. For what is made a few times in a run, and never for each sample or interval.
char *str_keep(char *text);

#define str_permanent(...) str_keep(str_format(__VA_ARGS__))

/// Adds `item` to `*list`, which starts as NULL, after a `separator` unless it is the first.
void str_join(char **list, const char *separator, const char *item);

bool str_ends_with(const char *text, const char *suffix);

/// The part of `path` after its last slash or backslash, in `path` itself.
const char *str_base_name(const char *path);

/// Whether `text` equals one of the NULL-terminated `list`.
bool str_is_in(const char *text, const char *const *list);

#endif
