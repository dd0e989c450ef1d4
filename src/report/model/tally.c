// Keeps a tally's entries in an array, found through a map.
#include "report/model/tally.h"

#include "util/command/memory.h"

void tally_add(tally *t, uint64_t key, uint64_t value)
{
    uint32_t index = map_intern(&t->by_key, key, (uint32_t)t->count);
    if (index == t->count)
        APPEND(t->entries, t->count, (tally_entry){key, .order = index});
    t->entries[index].value += value;
}

static int by_falling_value(const void *left, const void *right)
{
    const tally_entry *a = left, *b = right;
    return a->value != b->value ? COMPARE(b->value, a->value) : COMPARE(a->order, b->order);
}

void tally_rank(tally *t)
{
    map_free(&t->by_key);
    memory_sort(t->entries, t->count, sizeof *t->entries, by_falling_value);
}
