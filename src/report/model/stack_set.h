// Gives each pair of a parent and a frame one index. There can be millions, so a pair is stored
// once, and the hash table holds only indexes.
#ifndef CAMEO_REPORT_MODEL_STACK_SET_H
#define CAMEO_REPORT_MODEL_STACK_SET_H

#include "report/model/profile.h"
#include "util/hash_table.h"

typedef struct {
    profile_stack *stacks; // from the root, at 0
    size_t count;
    hash_table indexes; // into `stacks`
} stack_set;

stack_set stack_set_new(void);
uint32_t stack_set_add(stack_set *set, uint32_t parent, uint32_t frame);

/// Frees the table, and hands over the stacks.
profile_stack *stack_set_finish(stack_set *set, size_t *count);

/// Finishes `set` as the profile's stacks. A sample of stack i becomes one of `moved[i]`.
void stack_set_replace_stacks(stack_set *set, profile *p, const uint32_t *moved);

#endif
