// Open addressing over the array of stacks. The root is never looked up, so 0 marks a free slot.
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

static size_t home(const stack_set *set, profile_stack stack)
{
    return map_hash(map_pair(stack.parent, stack.frame)) & (set->capacity - 1);
}

static void grow(stack_set *set)
{
    free(set->slots);
    set->capacity = set->capacity ? 2 * set->capacity : 1024;
    set->slots = memory_new(set->capacity, sizeof *set->slots);
    for (size_t stack = 1; stack < set->count; stack++) {
        size_t i = home(set, set->stacks[stack]);
        while (set->slots[i])
            i = (i + 1) & (set->capacity - 1);
        set->slots[i] = (uint32_t)stack;
    }
}

uint32_t stack_set_add(stack_set *set, uint32_t parent, uint32_t frame)
{
    if (set->count >= set->capacity / 2)
        grow(set);
    profile_stack stack = {parent, frame};
    size_t i = home(set, stack);
    for (; set->slots[i]; i = (i + 1) & (set->capacity - 1)) {
        // A child comes after its parent, which spares most probes a visit to the array.
        uint32_t known = set->slots[i];
        if (known > parent && set->stacks[known].parent == parent &&
            set->stacks[known].frame == frame)
            return known;
    }
    if (set->count == PROFILE_NONE)
        memory_check(NULL);
    set->slots[i] = (uint32_t)set->count;
    APPEND(set->stacks, set->count, stack);
    return set->slots[i];
}

profile_stack *stack_set_finish(stack_set *set, size_t *count)
{
    free(set->slots);
    *count = set->count;
    return set->stacks;
}

static void move_samples(const uint32_t *moved, profile_sample *samples, size_t count)
{
    for (size_t i = 0; i < count; i++)
        samples[i].stack = moved[samples[i].stack];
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
