// Allocation for the command, which ends with a message when memory runs out. Not for the agent.
#ifndef CAMEO_REPORT_MEMORY_H
#define CAMEO_REPORT_MEMORY_H

#include <stddef.h>

/// `count` zeroed items, never NULL. Release with free.
void *memory_new(size_t count, size_t size);

/// realloc, never NULL.
void *memory_resize(void *items, size_t count, size_t size);

/// Makes room for one more item in an array that began as NULL and has grown only by this call.
/// The capacity is implied: it doubles whenever `count` is a power of two.
static inline void *memory_grow(void *items, size_t count, size_t size)
{
    return count & (count - 1) ? items : memory_resize(items, count ? 2 * count : 1, size);
}

/// Appends a value to such an array. The value must not read `items` or `count`.
#define APPEND(items, count, ...) \
    ((items) = memory_grow((items), (count), sizeof *(items)), (items)[(count)++] = (__VA_ARGS__))

#endif
