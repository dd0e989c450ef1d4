// Keeps a list of the blocks of pages that a recording has allocated.
#include "agent/sampling/arena.h"

#include "util/pages.h"

typedef struct block {
    _Alignas(64) struct block *next; // so that what follows starts a cache line
    size_t size;
} block;

static block *newest;

void *arena_alloc(size_t size)
{
    block *made = pages_alloc(sizeof *made + size);
    if (!made)
        return NULL;
    *made = (block){newest, sizeof *made + size};
    newest = made;
    return made + 1;
}

void arena_free_all(void)
{
    while (newest) {
        block *freed = newest;
        newest = freed->next;
        pages_free(freed, freed->size);
    }
}
