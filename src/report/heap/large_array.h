// Allocates the arrays that have an item for each object or reference.
#ifndef CAMEO_REPORT_HEAP_LARGE_ARRAY_H
#define CAMEO_REPORT_HEAP_LARGE_ARRAY_H

#include "util/command/memory.h"

#include <stdint.h>
#include <sys/mman.h>

/// memory_new, in huge pages where the system has them: these arrays are read at random.
static inline void *large_array_new(size_t count, size_t size)
{
    const size_t huge_page = 2 << 20;
    char *items = memory_new(count, size);
    size_t skipped = -(uintptr_t)items % huge_page;
    if (count * size > skipped + huge_page)
        madvise(items + skipped, (count * size - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
    return items;
}

#endif
