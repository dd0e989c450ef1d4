// Small allocations for the command, which is its own process: when memory runs out, these say so
// and exit. The caller frees each result.
#ifndef CAMEO_CLI_BASE_MEMORY_H
#define CAMEO_CLI_BASE_MEMORY_H

#include <stdarg.h>
#include <stddef.h>

/// Zeroed memory.
void *cli_alloc(size_t size) __attribute__((returns_nonnull));
void *cli_resize(void *memory, size_t size) __attribute__((returns_nonnull));
char *cli_copy(const char *text) __attribute__((returns_nonnull));
char *cli_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
char *cli_vformat(const char *format, va_list values)
    __attribute__((format(printf, 1, 0), returns_nonnull));

#endif
