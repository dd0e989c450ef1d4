// Numbers the objects of a snapshot by their addresses, with a bit for each place where one can
// start and a running count of the bits.
#ifndef CAMEO_REPORT_HEAP_ADDRESS_INDEX_H
#define CAMEO_REPORT_HEAP_ADDRESS_INDEX_H

#include "util/command/map.h"

enum {
    ADDRESS_ALIGNMENT = 8,
    ADDRESS_WORD_SPAN = 32 * ADDRESS_ALIGNMENT,
    ADDRESS_PAGE_WORDS = 128,
    ADDRESS_PAGE_SPAN = ADDRESS_PAGE_WORDS * ADDRESS_WORD_SPAN,
    ADDRESS_RECENT_PAGES = 32768,
};

typedef struct {
    uint32_t bits;
    uint32_t before; // how many are set in all earlier words and pages
} address_word;

typedef struct {
    address_word words[ADDRESS_PAGE_WORDS];
} address_page;

typedef struct {
    uint64_t key; // one more than the page's number
    uint32_t page;
} address_recent_page;

typedef struct {
    index_map page_by_number;
    address_page *pages; // an empty one, and then those in which an object starts
    size_t page_count;
    address_recent_page *recent;
} address_index;

address_index address_index_new(void);

/// Puts the page of `key` among the recent ones: the empty page if it has none, unless it `adds`.
void address_index_load(address_index *index, uint64_t key, bool adds);

static inline address_word *address_index_word(address_index *index, uint64_t address, bool adds)
{
    uint64_t key = address / ADDRESS_PAGE_SPAN + 1;
    const address_recent_page *recent = &index->recent[key % ADDRESS_RECENT_PAGES];
    if (recent->key != key)
        address_index_load(index, key, adds);
    return &index->pages[recent->page].words[address % ADDRESS_PAGE_SPAN / ADDRESS_WORD_SPAN];
}

static inline uint32_t address_bit(uint64_t address)
{
    return UINT32_C(1) << address % ADDRESS_WORD_SPAN / ADDRESS_ALIGNMENT;
}

/// __builtin_popcount is a library call on the baseline x86-64.
static inline uint32_t address_count_bits(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0f0f0f0f) * UINT64_C(0x01010101)) >> 24;
}

/// `address` is aligned. It may have been added before. Nothing has been looked for yet.
static inline void address_index_add(address_index *index, uint64_t address)
{
    address_index_word(index, address, true)->bits |= address_bit(address);
}

/// Ends the adding, and returns the number of addresses.
uint64_t address_index_finish(address_index *index);

/// The number of the address whose word this is, counted from 1; 0 if it was not added.
static inline uint32_t address_word_find(const address_word *word, uint64_t address)
{
    uint32_t bit = address_bit(address);
    if (!(word->bits & bit) || address % ADDRESS_ALIGNMENT)
        return 0;
    return word->before + address_count_bits(word->bits & (bit - 1)) + 1;
}

static inline uint32_t address_index_find(address_index *index, uint64_t address)
{
    return address_word_find(address_index_word(index, address, false), address);
}

void address_index_free(address_index *index);

#endif
