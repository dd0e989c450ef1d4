// Makes untrusted text safe to show, and keeps one copy of each string.
#ifndef CAMEO_UTIL_COMMAND_TEXT_H
#define CAMEO_UTIL_COMMAND_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/// Writes `size` bytes as valid UTF-8 that cannot move a terminal's cursor, break a line or reorder
/// it: such characters, and stray bytes, read as \x1b or \u202e.
void text_write_safe(FILE *out, const char *text, size_t size);

typedef struct text_pool text_pool;

text_pool *text_pool_new(void);
void text_pool_free(text_pool *pool);

/// The pool's copy of `text`. Equal strings get the same pointer.
const char *text_keep(text_pool *pool, const char *text);

/// The same, after the changes that text_write_safe makes.
const char *text_safe(text_pool *pool, const char *text);

/// text_safe of a formatted string.
__attribute__((format(printf, 2, 3))) const char *text_format(text_pool *pool, const char *format,
                                                              ...);

/// `prefixes` ends with NULL.
bool text_starts_with_any(const char *name, const char *const *prefixes);

/// The part of `path` after its last slash or backslash.
const char *text_base_name(const char *path);

#endif
