// Walks the calling thread's stack through managed and native code alike.
//
// Everything here is async-signal-safe: it takes no lock, allocates nothing, uses no thread-local
// storage, keeps errno, and needs under 3 KB of stack. It may interrupt itself, and may be called
// at any time; with the code map stopped it finds little.
#ifndef CAMEO_AGENT_UNWIND_UNWIND_H
#define CAMEO_AGENT_UNWIND_UNWIND_H

#include "agent/unwind/frame.h"

#include <stdbool.h>
#include <stddef.h>

/// Room for 2,048 frames and the truncation marker.
#define UNWIND_MAX_FRAMES 2049

/// The part of a thread's stack that has been verified as readable. Keep one for each thread, all
/// zero when the thread is first seen; only that thread's walks touch it.
typedef struct {
    uintptr_t low, high;
    uintptr_t floor;  // where verification failed, or 0
    uintptr_t *copy;  // for another thread's stack: a one-page copy, from `low` to `high`
    bool is_symbolic; // derives a cached step, and reads no stack: see MEMORY_SYMBOLIC_OFFSET
} unwind_bounds;

typedef enum {
    UNWIND_COMPLETE,  // the last frame is the thread's root
    UNWIND_TRUNCATED, // out of room: the last frame is the truncation marker
    UNWIND_BROKEN,    // a caller could not be found: the last frame is an unknown one
} unwind_end;

typedef struct {
    uint32_t count; // frames written, leaf first; never 0
    unwind_end end;
    bool has_managed;
    uintptr_t doubted; // the first caller's address that was not believed, being in no known code
} unwind_result;

/// Where a walk puts its frames.
typedef struct {
    code_frame *frames;
    size_t capacity;           // at least 2
    uintptr_t *stack_pointers; // of each frame, and 0 for a marker; or NULL
} unwind_output;

/// Walks from the context that a signal handler was given as its third argument. `bounds` may be
/// NULL, at the price of a system call for each page of stack in use.
unwind_result unwind_context(const void *ucontext, unwind_bounds *bounds, unwind_output out);

typedef enum {
    UNWIND_FROM_CALLER,
    /// Leaves out the native frames above the newest managed one: the agent's own, and the
    /// runtime's that raised the event. A stack with no managed frame is kept whole.
    UNWIND_FROM_MANAGED,
} unwind_start;

/// The same from an ordinary callback.
unwind_result unwind_here(unwind_start start, unwind_bounds *bounds, unwind_output out);

/// A place in the calling thread's code, from which it can be walked while it runs on another
/// stack.
typedef struct {
    struct cpu_state *registers; ///< From cpu_capture, in a function that has not returned since.
    uintptr_t first_sp;          ///< The frames that lead up to this stack pointer are left out.
} unwind_origin;

/// `out` must have stack pointers.
unwind_result unwind_from(unwind_origin origin, unwind_bounds *bounds, unwind_output out);

/// Walks another thread's stack, from where it entered the kernel. Reading it cannot fault, but the
/// frames are true only if the thread stayed there throughout. Needs a page more of stack.
unwind_result unwind_blocked(unwind_start start, uintptr_t sp, uintptr_t pc, unwind_output out);

/// The frame of an address in code, as if a thread had been interrupted there.
code_frame unwind_frame_at(uintptr_t address);

#endif
