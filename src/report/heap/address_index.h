// Numbers the objects of a snapshot by their addresses, with a bit for each place where one can
// start and a running count of the bits.
#ifndef CAMEO_REPORT_HEAP_ADDRESS_INDEX_H
#define CAMEO_REPORT_HEAP_ADDRESS_INDEX_H

#include "util/command/map.h"

enum {
    ADDRESS_ALIGNMENT = 8
};

/// Starts as zeroes.
typedef struct {
    index_map page_by_number;
    struct address_page *pages; // those in which an object starts
    size_t page_count;
    struct {
        uint64_t key; // one more than the page's number
        uint32_t page;
    } recent[16384];
} address_index;

/// `address` is aligned. It may have been added before.
void address_index_add(address_index *index, uint64_t address);

/// Ends the adding, and returns the number of addresses.
uint64_t address_index_finish(address_index *index);

/// The address's number, counted from 1; 0 if it was not added.
uint32_t address_index_find(address_index *index, uint64_t address);

/// Starts to load what address_index_find will need for `address`.
void address_index_prefetch(address_index *index, uint64_t address);

void address_index_free(address_index *index);

#endif
