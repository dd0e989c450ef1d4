/// Code that runs when a method is entered, and when it is left by any path. These are edits, and
/// fail as those of cameo/il.h do. A method may be wrapped more than once; the last is outermost.
#ifndef CAMEO_IL_WRAP_H
#define CAMEO_IL_WRAP_H

#include <cameo/il.h>

/// In place of a local's index: there is none.
#define CAMEO_IL_NO_LOCAL UINT32_MAX

/// A flag for cameo_il_wrap: keep the exception that ends the method, for the exit code. A filter
/// sees it pass: it is not caught, and its stack trace does not change.
#define CAMEO_IL_WRAP_EXCEPTION 0x01u

/// The places that cameo_il_wrap makes. Emit after them, and leave the stack as it was: empty.
typedef struct cameo_il_wrapper {
    /// Runs first. If it throws, nothing else runs. In a constructor, `this` is not built yet.
    cameo_il_instruction *enter;
    /// Runs when the method returns, before `exit`. Not after an exception, nor at a tail call.
    cameo_il_instruction *returned;
    /// Runs last, once, on every path, in a finally block.
    cameo_il_instruction *exit;
    /// The local that `returned` may read and change, or CAMEO_IL_NO_LOCAL for a void method.
    uint32_t result;
    /// With CAMEO_IL_WRAP_EXCEPTION, an `object` local for `exit`: what was thrown, or null.
    uint32_t exception;
} cameo_il_wrapper;

/// Puts the body in a try block, and leaves the cursor after `enter`.
///
/// A `jmp` or an explicit tail call still frees the frame, so that deep recursion does not
/// overflow the stack: `exit` runs just before it. docs/kit/il.md lists the rare tail calls that
/// become ordinary ones. A runtime-async method is refused with CAMEO_E_NOTSUPPORTED.
cameo_il_wrapper cameo_il_wrap(cameo_il *il, uint32_t flags);

/// What the enter function returns, a start time say, is handed to the same call's exit function.
typedef uint64_t (*cameo_il_enter_function)(void *data);
typedef void (*cameo_il_exit_function)(void *data, uint64_t state);

/// Wraps the method in calls to two C functions; either may be null. They run on the program's
/// threads, many at once, as cameo_il_emit_native_call says. They and `data` must last as long
/// as the process: after a revert, calls that are under way still finish in the old code.
void cameo_il_wrap_calls(cameo_il *il, cameo_il_enter_function on_enter,
                         cameo_il_exit_function on_exit, void *data);

#endif
