// Keeps the bits in pages, so that only the parts of the address space that are used take memory.
#include "report/heap/address_index.h"

#include "util/command/memory.h"

#include <stdlib.h>

enum {
    WORD_SPAN = 32 * ADDRESS_ALIGNMENT,
    PAGE_WORDS = 128,
    PAGE_SPAN = PAGE_WORDS * WORD_SPAN,
};

typedef struct {
    uint32_t bits;
    uint32_t before; // how many are set in all earlier words and pages
} address_word;

struct address_page {
    address_word words[PAGE_WORDS];
};

static inline address_word *find_word(address_index *index, uint64_t address, bool adds)
{
    uint64_t key = address / PAGE_SPAN + 1;
    size_t slot = key % (sizeof index->recent / sizeof *index->recent);
    if (index->recent[slot].key != key) {
        uint32_t page = adds ? map_intern(&index->page_by_number, key, (uint32_t)index->page_count)
                             : map_get(&index->page_by_number, key);
        if (page == MAP_ABSENT)
            return NULL;
        if (page == index->page_count)
            APPEND(index->pages, index->page_count, (struct address_page){0});
        index->recent[slot].key = key;
        index->recent[slot].page = page;
    }
    return &index->pages[index->recent[slot].page].words[address % PAGE_SPAN / WORD_SPAN];
}

static inline uint32_t bit_of(uint64_t address)
{
    return UINT32_C(1) << address % WORD_SPAN / ADDRESS_ALIGNMENT;
}

void address_index_add(address_index *index, uint64_t address)
{
    address_word *word = memory_check(find_word(index, address, true));
    word->bits |= bit_of(address);
}

uint64_t address_index_finish(address_index *index)
{
    uint64_t count = 0;
    for (size_t i = 0; i < index->page_count; i++) {
        address_word *words = index->pages[i].words;
        for (address_word *word = words; word < words + PAGE_WORDS; word++) {
            word->before = (uint32_t)count;
            count += (uint64_t)__builtin_popcount(word->bits);
        }
    }
    return count;
}

uint32_t address_index_find(address_index *index, uint64_t address)
{
    const address_word *word = find_word(index, address, false);
    uint32_t bit = bit_of(address);
    if (!word || !(word->bits & bit) || address % ADDRESS_ALIGNMENT)
        return 0;
    return word->before + (uint32_t)__builtin_popcount(word->bits & (bit - 1)) + 1;
}

void address_index_prefetch(address_index *index, uint64_t address)
{
    __builtin_prefetch(find_word(index, address, false));
}

void address_index_free(address_index *index)
{
    map_free(&index->page_by_number);
    free(index->pages);
}
