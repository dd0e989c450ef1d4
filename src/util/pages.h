// Allocates large blocks straight from the OS: they cost nothing until touched, stay out of the
// program's heap, and return to the OS when freed.
#ifndef CAMEO_UTIL_PAGES_H
#define CAMEO_UTIL_PAGES_H

#include <stddef.h>
#include <stdint.h>

/// Zeroed memory, or NULL.
void *pages_alloc(size_t size);

/// `pages` may be NULL.
void pages_free(void *pages, size_t size);

/// Calls `visit` for each block of this library's, up to 128. One may be freed meanwhile, so it
/// must not be read.
void pages_visit(void (*visit)(uintptr_t start, size_t size, void *context), void *context);

#endif
