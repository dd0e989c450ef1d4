// stack_table.h, by open addressing.
#include "recording/stack_table.h"

#include "util/pages.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 1 << 12,
    MAX_CAPACITY = 1 << 18,
};

static bool is_link(const stack_link *link, uint32_t parent, recording_frame frame)
{
    return link->parent == parent && link->frame.code == frame.code &&
           link->frame.offset == frame.offset;
}

/// The slot of this link, or the free one where it belongs.
static stack_link *slot_of(const link_table *table, uint32_t parent, recording_frame frame)
{
    uint64_t hash = ((uint64_t)frame.code << 32 | frame.offset) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 32 ^ parent) * 0x9e3779b97f4a7c15;
    for (size_t i = hash >> 40;; i++) {
        stack_link *link = &table->slots[i & (table->capacity - 1)];
        if (!link->id || is_link(link, parent, frame))
            return link;
    }
}

// Stacks in a row mostly share their roots, and the table costs a cache miss for each frame.
uint32_t stack_table_find(link_table *table, size_t depth, uint32_t parent, recording_frame frame)
{
    stack_link *recent = &table->recent[depth % LINKS_RECENT];
    if (!recent->id || !is_link(recent, parent, frame))
        *recent = *slot_of(table, parent, frame);
    return recent->id;
}

void stack_table_add(link_table *table, stack_link link)
{
    *slot_of(table, link.parent, link.frame) = link;
    table->count++;
}

static bool grow(link_table *table)
{
    stack_link *old = table->slots;
    size_t old_capacity = table->capacity, capacity = old ? old_capacity * 4 : FIRST_CAPACITY;
    stack_link *slots = capacity <= MAX_CAPACITY ? pages_alloc(capacity * sizeof *slots) : NULL;
    if (!slots)
        return false;
    // Written now, since a page that is read first faults twice.
    table->slots = memset(slots, 0, capacity * sizeof *slots);
    table->capacity = capacity;
    for (size_t i = 0; old && i < old_capacity; i++) {
        if (old[i].id)
            *slot_of(table, old[i].parent, old[i].frame) = old[i];
    }
    pages_free(old, old_capacity * sizeof *old);
    return true;
}

bool stack_table_make_room(link_table *table, size_t count)
{
    while (table->count + count > table->capacity / 4 * 3) {
        if (grow(table))
            continue;
        if (table->count == 0)
            return false;
        stack_table_forget(table);
    }
    return true;
}

void stack_table_forget(link_table *table)
{
    if (table->slots)
        memset(table->slots, 0, table->capacity * sizeof *table->slots);
    memset(table->recent, 0, sizeof table->recent);
    table->count = 0;
}

void stack_table_free(link_table *table)
{
    pages_free(table->slots, table->capacity * sizeof *table->slots);
}
