// Drops the runtime's own frames from a stack's leaf, recognising them by their names.
#include "report/model/trim_runtime_frames.h"

#include "util/command/str.h"

uint32_t trim_runtime_frames(const profile *p, const profile_stack *stacks, uint32_t stack)
{
    static const char *const prefixes[] = {
        "System.Runtime.EH.", "System.Runtime.StackFrameIterator.",
        "System.Runtime.ExceptionServices.InternalCalls.",
        "System.Diagnostics.Tracing.NativeRuntimeEventSource.", NULL};
    bool is_inside = false;
    for (uint32_t at = stack; at; at = stacks[at].parent) {
        const profile_function *function = &p->functions[p->frames[stacks[at].frame].function];
        if (function->kind != PROFILE_MANAGED && !is_inside)
            break;
        if (function->kind == PROFILE_MANAGED && !str_starts_with_any(function->name, prefixes))
            return at;
        is_inside = true;
    }
    return stack;
}
