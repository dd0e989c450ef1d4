/// Managed call stacks: the current thread's, and others' while the runtime is
/// suspended. Walking needs CAMEO_ENABLE_STACK_SNAPSHOT in the event mask: see
/// cameo_event_mask_add.
#ifndef CAMEO_STACKS_H
#define CAMEO_STACKS_H

#include <cameo/scope.h>
#include <cameo/types.h>

/// The most frames kept of one stack.
#define CAMEO_STACK_MAX_FRAMES 65536

/// One managed frame.
typedef struct cameo_frame {
    cameo_function_id function;
    uintptr_t ip; ///< Where the frame will go on from: for a caller, the return address.
} cameo_frame;
CAMEO_LIST(cameo_frame);

/// A thread's managed frames, innermost first. The runtime leaves out dynamic methods, its own
/// stubs, and calls that were inlined.
typedef struct cameo_stack {
    cameo_thread_id thread;
    cameo_hr status; ///< From cameo_stack_walk_all: why this one thread could not be walked.
    bool truncated;  ///< Frames past CAMEO_STACK_MAX_FRAMES, the outermost, were dropped.
    cameo_frame_list frames;
} cameo_stack;
CAMEO_RESULT(cameo_stack);
CAMEO_LIST(cameo_stack);

/// Proof that the runtime was suspended. It belongs to the scope that made it.
typedef struct cameo_suspension {
    struct cameo__suspension *state;
} cameo_suspension;
CAMEO_RESULT(cameo_suspension);

/// Walks the calling thread. The frames belong to the scope. A thread that is in no managed
/// code has none. Not for signal handlers.
///
/// From .NET 10 the runtime cannot see the stack from inside a hook, so in those of
/// cameo_hooks_install this fails with CAMEO_E_UNSUPPORTED_CALL_SEQUENCE. Do not call it in a hook
/// that you gave the runtime yourself: the kit cannot tell, and frames would be missing.
CAMEO_MUST_USE cameo_stack_result cameo_stack_walk_current(cameo_scope *s);

/// Stops all managed code until cameo_suspension_end, or until the scope ends or is reset to an
/// earlier mark: no early return leaves the program stopped. Best called on a thread of your own.
/// Until then, wait for nothing that a managed thread holds, such as a lock that your callbacks
/// take. Fails with CAMEO_E_SUSPENSION_IN_PROGRESS during a garbage collection or another
/// suspension: try again later.
CAMEO_MUST_USE cameo_suspension_result cameo_suspension_begin(cameo_scope *s);

/// Ends a suspension before its scope does, keeping what the scope holds. Call it on the thread
/// that suspended. A second call does nothing.
CAMEO_MUST_USE cameo_hr cameo_suspension_end(cameo_suspension suspension);

/// Walks one thread, which must be alive. The frames belong to the scope.
/// Fails with CAMEO_E_UNSUPPORTED_CALL_SEQUENCE if the suspension is over.
CAMEO_MUST_USE cameo_stack_result cameo_stack_walk(cameo_scope *s, cameo_suspension suspension,
                                                   cameo_thread_id thread);

/// Walks every managed thread; one that cannot be walked has a failed `status` and no frames.
/// The result belongs to the scope. After the suspension a thread may end and collectible code may
/// unload, so look up what you need of those ids before it ends. Fails as cameo_stack_walk does.
CAMEO_MUST_USE cameo_stack_list_result cameo_stack_walk_all(cameo_scope *s,
                                                            cameo_suspension suspension);

#endif
