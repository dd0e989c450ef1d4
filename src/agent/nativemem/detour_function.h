// What is known of a function that is to have a detour.
#ifndef CAMEO_AGENT_NATIVEMEM_DETOUR_FUNCTION_H
#define CAMEO_AGENT_NATIVEMEM_DETOUR_FUNCTION_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uintptr_t start, end;
    uintptr_t text_start, text_end; ///< The code that holds it, and that may jump into it.
    unsigned arguments;             ///< How many it takes, all of them integers or pointers.
    /// Every call must reach the handler, unless its first argument is 0 or negative. Otherwise
    /// those that the first instructions send elsewhere, as bad arguments are, may pass it by.
    bool needs_every_call;
    bool may_throw;
} detour_function;

/// A jump to such an address is another tool's hook. That tool could not take it out from under
/// ours.
static inline bool detour_is_foreign_target(const detour_function *function, uintptr_t target)
{
    return target < function->text_start || target >= function->text_end;
}

#endif
