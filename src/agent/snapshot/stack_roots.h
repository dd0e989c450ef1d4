// Works out which thread each root on a stack belongs to, which the runtime does not say.
#ifndef CAMEO_AGENT_SNAPSHOT_STACK_ROOTS_H
#define CAMEO_AGENT_SNAPSHOT_STACK_ROOTS_H

#include <cameo.h>

typedef struct {
    uintptr_t object;
    cameo_function_id method;
    bool is_interior; ///< The stack has an address inside the object.
    bool
        is_thread_statics; ///< From .NET 9, their arrays are reported with the thread's last frame.
    uint32_t tid;          ///< 0 if it could be one of several.
} stack_root;

/// Sets the last two members. `roots` are in the runtime's order, and the stacks and the heap are
/// as they were in the pause.
void stack_roots_find_threads(stack_root *roots, size_t count);

#endif
