// Allocates and grows arrays for the command, which exits with a message when memory runs out. Not
// for the agent.
#ifndef CAMEO_UTIL_COMMAND_MEMORY_H
#define CAMEO_UTIL_COMMAND_MEMORY_H

#include <stddef.h>

/// Returns `allocated`, unless it is NULL.
void *memory_check(void *allocated) __attribute__((returns_nonnull));

/// `count` zeroed items, never NULL. Release with free.
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));

/// realloc, never NULL.
void *memory_resize(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/// Makes room for one more item in an array that began as NULL and has grown only by this call.
/// The capacity is implied: it doubles whenever `count` is a power of two.
static inline void *memory_grow(void *items, size_t count, size_t size)
{
    return count & (count - 1) ? items : memory_resize(items, count ? 2 * count : 1, size);
}

/// Appends a value to such an array. The value must not read `items` or `count`.
#define APPEND(items, count, ...) \
    ((items) = memory_grow((items), (count), sizeof *(items)), (items)[(count)++] = (__VA_ARGS__))

/// qsort, for an array that may still be NULL.
void memory_sort(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *));

/// The last of the sorted `items` that is not above `key`, or NULL.
const void *memory_floor(const void *key, const void *items, size_t count, size_t size,
                         int (*compare)(const void *, const void *));

/// -1, 0 or 1, for a comparison function.
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
