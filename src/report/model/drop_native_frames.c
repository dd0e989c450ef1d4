// Takes the native frames out of each stack that has a managed one, so that the time in them counts
// as their managed caller's own.
#include "report/model/profile.h"

#include "report/model/stack_set.h"
#include "util/command/memory.h"

#include <stdlib.h>

// One stack in the new set: with its native frames, and without.
typedef struct {
    uint32_t whole, trimmed;
    bool has_managed;
} new_stacks;

void profile_keep_managed(profile *p)
{
    stack_set kept = stack_set_new();
    new_stacks *mapped = memory_new(p->stack_count, sizeof *mapped);
    uint32_t *moved = memory_new(p->stack_count, sizeof *moved);
    for (uint32_t i = 1; i < p->stack_count; i++) {
        profile_stack stack = p->stacks[i];
        profile_kind kind = p->functions[profile_leaf(p, i)].kind;
        new_stacks f = mapped[stack.parent];
        f.has_managed |= kind == PROFILE_MANAGED;
        if (kind != PROFILE_NATIVE && kind != PROFILE_RUNTIME)
            f.trimmed = stack_set_add(&kept, f.trimmed, stack.frame);
        if (!f.has_managed)
            f.whole = stack_set_add(&kept, f.whole, stack.frame);
        mapped[i] = f;
        moved[i] = f.has_managed ? f.trimmed : f.whole;
    }
    stack_set_replace_stacks(&kept, p, moved);
    free(moved);
    free(mapped);
}
