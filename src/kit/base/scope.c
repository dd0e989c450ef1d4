// A scope is a bump allocator and a stack of cleanups. A heap block is itself a cleanup, so one
// walk of that stack releases everything in the right order.
#include <cameo/scope.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 16,
    BLOCK_SIZE = 32 * 1024,
    // A larger request gets a block of its own, so at most a quarter of a block is ever wasted.
    SHARED_LIMIT = BLOCK_SIZE / 4,
};

struct cameo__cleanup {
    _Alignas(ALIGNMENT) struct cameo__cleanup *older;
    void (*release)(void *);
    void *argument;
};

static void push(cameo_scope *s, struct cameo__cleanup *entry, void (*release)(void *),
                 void *argument)
{
    *entry = (struct cameo__cleanup){s->top.cleanups, release, argument};
    s->top.cleanups = entry;
}

static unsigned char *add_block(cameo_scope *s, size_t size)
{
    struct cameo__cleanup *header = malloc(sizeof *header + size);
    if (!header)
        return NULL;
    push(s, header, free, header);
    return (unsigned char *)(header + 1);
}

void *cameo_scope_alloc(cameo_scope *s, size_t size)
{
    if (size > SIZE_MAX / 2)
        return NULL;
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size > (size_t)(s->top.end - s->top.next)) {
        if (size > SHARED_LIMIT)
            return add_block(s, size);
        unsigned char *block = add_block(s, BLOCK_SIZE);
        if (!block)
            return NULL;
        s->top.next = block;
        s->top.end = block + BLOCK_SIZE;
    }
    void *memory = s->top.next;
    s->top.next += size;
    return memory;
}

void *cameo_scope_alloc_array(cameo_scope *s, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / size)
        return NULL;
    void *memory = cameo_scope_alloc(s, count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

cameo_hr cameo_scope_defer(cameo_scope *s, void (*release)(void *), void *argument)
{
    struct cameo__cleanup *entry = cameo_scope_alloc(s, sizeof *entry);
    if (!entry) {
        release(argument);
        return CAMEO_E_OUTOFMEMORY;
    }
    push(s, entry, release, argument);
    return CAMEO_OK;
}

void cameo_scope_reset(cameo_scope *s, cameo_mark mark)
{
    while (s->top.cleanups != mark.cleanups) {
        // Unlink first: the release may free the entry.
        struct cameo__cleanup *entry = s->top.cleanups;
        s->top.cleanups = entry->older;
        entry->release(entry->argument);
    }
    s->top = mark;
}

void cameo_scope_close(cameo_scope *s)
{
    cameo_scope_reset(s, (cameo_mark){s->storage, s->storage + sizeof s->storage, NULL});
}
