// Adds up values by a key, and ranks the keys. A zeroed tally is empty.
#ifndef CAMEO_REPORT_MODEL_TALLY_H
#define CAMEO_REPORT_MODEL_TALLY_H

#include "util/command/map.h"

typedef struct {
    uint64_t key, value;
    uint32_t order; // in which the keys came
} tally_entry;

typedef struct {
    tally_entry *entries;
    size_t count;
    index_map by_key;
} tally;

void tally_add(tally *t, uint64_t key, uint64_t value);

/// Sorts the entries by falling value. Nothing may be added afterwards; the caller frees them.
void tally_rank(tally *t);

#endif
