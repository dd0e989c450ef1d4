// Finds the id of a frame under a parent, in a hash table whose pages come straight from the OS.
#include "recording/stack_table.h"

#include "util/pages.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 1 << 12,
    MAX_CAPACITY = 1 << 18,
};

static inline bool is_same(const void *slot, const void *key)
{
    const stack_link *a = slot, *b = key;
    return a->parent == b->parent && a->frame.code == b->frame.code &&
           a->frame.offset == b->frame.offset;
}

static inline uint64_t hash_of(const void *slot)
{
    const stack_link *link = slot;
    uint64_t frame = (uint64_t)link->frame.code << 32 | link->frame.offset;
    return hash_to_bits(hash_to_bits(frame, 32) ^ link->parent, 24);
}

static const hash_layout layout = {sizeof(stack_link), is_same, hash_of};

/// The slot of this link, or the free one where it belongs.
static inline stack_link *slot_of(const stack_table *table, stack_link link)
{
    return hash_table_find(&table->links, layout, hash_of(&link), &link);
}

// Stacks in a row mostly share their roots, and the table costs a cache miss for each frame.
uint32_t stack_table_find(stack_table *table, size_t depth, uint32_t parent, recording_frame frame)
{
    stack_link *recent = &table->recent[depth % STACK_TABLE_RECENT], wanted = {0, parent, frame};
    if (!recent->id || !is_same(recent, &wanted))
        *recent = *slot_of(table, wanted);
    return recent->id;
}

void stack_table_add(stack_table *table, stack_link link)
{
    *slot_of(table, link) = link;
    table->links.count++;
}

static bool grow(hash_table *links)
{
    hash_table old = *links;
    size_t capacity = old.capacity ? old.capacity * 4 : FIRST_CAPACITY;
    void *slots = capacity <= MAX_CAPACITY ? pages_alloc(capacity * sizeof(stack_link)) : NULL;
    if (!slots)
        return false;
    // Written now, since a page that is read first faults twice.
    hash_table_move(links, layout, memset(slots, 0, capacity * sizeof(stack_link)), capacity);
    pages_free(old.slots, old.capacity * sizeof(stack_link));
    return true;
}

bool stack_table_make_room(stack_table *table, size_t count)
{
    while (table->links.count + count > table->links.capacity / 4 * 3) {
        if (grow(&table->links))
            continue;
        if (table->links.count == 0)
            return false;
        stack_table_clear(table);
    }
    return true;
}

void stack_table_clear(stack_table *table)
{
    if (table->links.slots)
        memset(table->links.slots, 0, table->links.capacity * sizeof(stack_link));
    memset(table->recent, 0, sizeof table->recent);
    table->links.count = 0;
}

void stack_table_free(stack_table *table)
{
    pages_free(table->links.slots, table->links.capacity * sizeof(stack_link));
}
