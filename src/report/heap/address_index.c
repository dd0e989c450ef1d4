// Keeps the bits in pages, so that only the parts of the address space that are used take memory.
#include "report/heap/address_index.h"

#include "util/command/memory.h"

#include <stdlib.h>

address_index address_index_new(void)
{
    address_index index = {.recent = memory_new(ADDRESS_RECENT_PAGES, sizeof *index.recent)};
    APPEND(index.pages, index.page_count, (address_page){0});
    return index;
}

void address_index_load(address_index *index, uint64_t key, bool adds)
{
    uint32_t page = adds ? map_intern(&index->page_by_number, key, (uint32_t)index->page_count)
                         : map_get(&index->page_by_number, key);
    if (page == index->page_count)
        APPEND(index->pages, index->page_count, (address_page){0});
    index->recent[key % ADDRESS_RECENT_PAGES] =
        (address_recent_page){key, page == MAP_ABSENT ? 0 : page};
}

uint64_t address_index_finish(address_index *index)
{
    uint64_t count = 0;
    for (size_t i = 0; i < index->page_count; i++) {
        address_word *words = index->pages[i].words;
        for (address_word *word = words; word < words + ADDRESS_PAGE_WORDS; word++) {
            word->before = (uint32_t)count;
            count += address_count_bits(word->bits);
        }
    }
    return count;
}

void address_index_free(address_index *index)
{
    map_free(&index->page_by_number);
    free(index->pages);
    free(index->recent);
}
