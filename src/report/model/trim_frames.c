// Takes frames out of stacks: inlined ones, native ones, and those by which the runtime raises an
// event. A sample keeps its value, which then counts as the caller's own.
#include "report/model/profile.h"

#include "report/model/stack_set.h"
#include "util/command/memory.h"
#include "util/command/str.h"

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

uint32_t trim_runtime_frames(const profile *p, const profile_stack *stacks, uint32_t stack)
{
    static const char *const prefixes[] = {
        "System.Runtime.EH.", "System.Runtime.StackFrameIterator.",
        "System.Runtime.ExceptionServices.InternalCalls.",
        "System.Diagnostics.Tracing.NativeRuntimeEventSource.", NULL};
    bool is_inside = false;
    // The root and async marks have no frame.
    for (uint32_t at = stack; stacks[at].frame < p->frame_count; at = stacks[at].parent) {
        const profile_function *function = &p->functions[p->frames[stacks[at].frame].function];
        if (function->kind != PROFILE_MANAGED && !is_inside)
            break;
        if (function->kind == PROFILE_MANAGED && !str_starts_with_any(function->name, prefixes))
            return at;
        is_inside = true;
    }
    return stack;
}
