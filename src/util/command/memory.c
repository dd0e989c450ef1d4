// Allocates, sorts and searches arrays.
#include "util/command/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

void *memory_check(void *allocated)
{
    if (!allocated) {
        fputs("cameo: error: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return allocated;
}

void *memory_new(size_t count, size_t size)
{
    return memory_check(calloc(count ? count : 1, size));
}

void *memory_resize(void *items, size_t count, size_t size)
{
    return memory_check(count > SIZE_MAX / size ? NULL : realloc(items, count ? count * size : 1));
}

void memory_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}

const void *memory_floor(const void *key, const void *items, size_t count, size_t size,
                         int (*compare)(const void *, const void *))
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (compare((const char *)items + middle * size, key) <= 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low ? (const char *)items + (low - 1) * size : NULL;
}
