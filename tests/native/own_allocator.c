// Replaces malloc, for LD_PRELOAD. Large blocks are mappings, and small ones are parts of libc's.
// It aborts if it is given a block that is not its own.
#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

enum {
    LARGE = 256 * 1024,
    MARK = 0x6f776e
};

typedef struct {
    void *start;
    size_t size, mapped, mark;
} header;

void *__libc_malloc(size_t size);
void __libc_free(void *block);

static header *header_of(void *block)
{
    header *h = (header *)block - 1;
    if (h->mark != MARK)
        __builtin_abort();
    return h;
}

void *memalign(size_t alignment, size_t size)
{
    alignment = alignment < 16 ? 16 : alignment;
    size_t whole = size + alignment + sizeof(header);
    char *start = size > SIZE_MAX / 4 ? NULL
                  : size < LARGE      ? __libc_malloc(whole)
                                      : mmap(NULL, whole, PROT_READ | PROT_WRITE,
                                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (!start || start == MAP_FAILED)
        return NULL;
    char *block = start + sizeof(header);
    block += -(uintptr_t)block % alignment;
    ((header *)block)[-1] = (header){start, size, size < LARGE ? 0 : whole, MARK};
    return block;
}

void free(void *block)
{
    if (block && header_of(block)->mapped)
        munmap(header_of(block)->start, header_of(block)->mapped);
    else if (block)
        __libc_free(header_of(block)->start);
}

void *malloc(size_t size)
{
    return memalign(16, size);
}

void *calloc(size_t count, size_t size)
{
    void *block = memalign(16, count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *realloc(void *old, size_t size)
{
    void *block = malloc(size);
    if (block && old) {
        memcpy(block, old, size < header_of(old)->size ? size : header_of(old)->size);
        free(old);
    }
    return block;
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = memalign(alignment, size);
    return *block ? 0 : ENOMEM;
}

size_t malloc_usable_size(void *block)
{
    return block ? header_of(block)->size : 0;
}
