// Interns stacks through a hash table of their indexes. The root is never looked up, so 0 marks a
// free slot.
#include "report/model/stack_set.h"

#include "util/command/map.h"
#include "util/command/memory.h"

#include <stdlib.h>

stack_set stack_set_new(void)
{
    stack_set set = {0};
    APPEND(set.stacks, set.count, (profile_stack){0, PROFILE_NONE});
    return set;
}

typedef struct {
    const profile_stack *stacks;
    profile_stack wanted;
} stack_key;

static inline bool holds(const void *slot, const void *key)
{
    const stack_key *k = key;
    uint32_t known = *(const uint32_t *)slot;
    // A child comes after its parent, which spares most probes a visit to the array.
    return known > k->wanted.parent && k->stacks[known].parent == k->wanted.parent &&
           k->stacks[known].frame == k->wanted.frame;
}

static inline uint32_t *find(const stack_set *set, profile_stack stack, const stack_key *key)
{
    return hash_table_find(&set->indexes, (hash_layout){sizeof(uint32_t), holds, NULL},
                           map_hash(map_pair(stack.parent, stack.frame)), key);
}

// From the array, not from the old slots: that reads it in order.
static void grow(stack_set *set)
{
    free(set->indexes.slots);
    set->indexes.capacity = set->indexes.capacity ? 2 * set->indexes.capacity : 1024;
    set->indexes.slots = memory_new(set->indexes.capacity, sizeof(uint32_t));
    for (size_t stack = 1; stack < set->count; stack++)
        *find(set, set->stacks[stack], NULL) = (uint32_t)stack;
}

uint32_t stack_set_add(stack_set *set, uint32_t parent, uint32_t frame)
{
    if (set->count >= set->indexes.capacity / 2)
        grow(set);
    profile_stack stack = {parent, frame};
    uint32_t *slot = find(set, stack, &(stack_key){set->stacks, stack});
    if (*slot)
        return *slot;
    if (set->count == PROFILE_NONE)
        memory_check(NULL);
    *slot = (uint32_t)set->count;
    APPEND(set->stacks, set->count, stack);
    return *slot;
}

profile_stack *stack_set_finish(stack_set *set, size_t *count)
{
    free(set->indexes.slots);
    *count = set->count;
    return set->stacks;
}

static void move_samples(const uint32_t *moved, profile_sample *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        samples[i].stack = moved[samples[i].stack];
        samples[i].other_stack = moved[samples[i].other_stack];
    }
}

void stack_set_replace_stacks(stack_set *set, profile *p, const uint32_t *moved)
{
    for (profile_event *e = p->events; e < p->events + RECORDING_EVENT_COUNT; e++) {
        for (size_t i = 0; i < e->snapshot_count; i++)
            move_samples(moved, e->snapshots[i].samples, e->snapshots[i].sample_count);
        if (!e->snapshot_count)
            move_samples(moved, e->samples, e->sample_count);
    }
    free(p->stacks);
    p->stacks = stack_set_finish(set, &p->stack_count);
}
