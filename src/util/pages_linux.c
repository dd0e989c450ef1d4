// Allocates and frees pages with mmap.
#include "util/pages.h"

#include <sys/mman.h>

void *pages_alloc(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    // With huge pages, the first touch of a sparse table would cost 2 MB.
    madvise(pages, size, MADV_NOHUGEPAGE);
    return pages;
}

void pages_free(void *pages, size_t size)
{
    if (pages)
        munmap(pages, size);
}
