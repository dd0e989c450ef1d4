// Takes the inlined frames out of each stack, so that their time counts as their caller's own, as
// it does in a recording that has none.
#include "report/model/profile.h"

#include "report/model/stack_set.h"
#include "util/command/memory.h"

#include <stdlib.h>

bool profile_has_inlined(const profile *p)
{
    for (size_t i = 0; i < p->frame_count; i++)
        if (p->frames[i].inlined)
            return true;
    return false;
}

void profile_drop_inlined(profile *p)
{
    stack_set kept = stack_set_new();
    uint32_t *moved = memory_new(p->stack_count, sizeof *moved);
    for (uint32_t i = 1; i < p->stack_count; i++) {
        profile_stack stack = p->stacks[i];
        uint32_t parent = moved[stack.parent];
        moved[i] = parent && p->frames[stack.frame].inlined
                       ? parent
                       : stack_set_add(&kept, parent, stack.frame);
    }
    stack_set_replace_stacks(&kept, p, moved);
    free(moved);
}
