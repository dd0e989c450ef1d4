// Allocates and frees pages with mmap, and lists those in use.
#include "util/pages.h"

#include <stdatomic.h>
#include <sys/mman.h>

enum {
    MAX_LISTED = 128
};

static struct {
    _Atomic uintptr_t start; // 0 in a free slot
    _Atomic size_t size;
} listed[MAX_LISTED];

static void replace_listed(uintptr_t old_start, uintptr_t start, size_t size)
{
    for (size_t i = 0; i < MAX_LISTED; i++) {
        uintptr_t expected = old_start;
        if (atomic_compare_exchange_strong(&listed[i].start, &expected, start)) {
            if (start)
                listed[i].size = size;
            return;
        }
    }
}

void pages_visit(void (*visit)(uintptr_t start, size_t size, void *context), void *context)
{
    for (size_t i = 0; i < MAX_LISTED; i++) {
        uintptr_t start = listed[i].start;
        if (start)
            visit(start, listed[i].size, context);
    }
}

void *pages_alloc(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    // With huge pages, the first touch of a sparse table would cost 2 MB.
    madvise(pages, size, MADV_NOHUGEPAGE);
    replace_listed(0, (uintptr_t)pages, size);
    return pages;
}

void pages_free(void *pages, size_t size)
{
    if (!pages)
        return;
    replace_listed((uintptr_t)pages, 0, 0);
    munmap(pages, size);
}
