// The stacks that a file already has. A link is one frame under a parent link.
#ifndef CAMEO_RECORDING_STACK_TABLE_H
#define CAMEO_RECORDING_STACK_TABLE_H

#include "recording/records.h"
#include "util/hash_table.h"

enum {
    STACK_TABLE_RECENT = 256
};

typedef struct {
    uint32_t id; // 0 in a free slot
    uint32_t parent;
    recording_frame frame;
} stack_link;

/// All zeroes is empty.
typedef struct {
    hash_table links;
    stack_link recent[STACK_TABLE_RECENT]; // the last that was found at each depth
} stack_table;

/// Grows the table, up to 4 MB, and past that empties it. False if even that leaves no room.
bool stack_table_make_room(stack_table *table, size_t count);

/// The link's id, or 0. `depth` counts from the root. Like stack_table_add, it follows
/// stack_table_make_room.
uint32_t stack_table_find(stack_table *table, size_t depth, uint32_t parent, recording_frame frame);

void stack_table_add(stack_table *table, stack_link link);

void stack_table_clear(stack_table *table);

void stack_table_free(stack_table *table);

#endif
