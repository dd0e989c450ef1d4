// Finds the process's allocators, which are libc and any library that replaces its malloc, and
// hooks their functions where they lie. So every call is seen, however it was bound. One thread at
// a time.
#ifndef CAMEO_AGENT_NATIVEMEM_ALLOCATORS_H
#define CAMEO_AGENT_NATIVEMEM_ALLOCATORS_H

#include "agent/host/control.h"

/// Makes the hooks, once for the life of the process, and checks that they can be put in. False if
/// any way to free memory would be left without one.
bool allocators_prepare(agent_error *error);

/// False, with none left in, under the same condition.
bool allocators_hook(agent_error *error);

/// Whether every hook that was put in still is.
bool allocators_are_hooked(void);

/// A hook that cannot be taken out goes on passing its calls on.
void allocators_unhook(void);

/// The names of the functions that allocate and have no hook, joined by commas; or "".
const char *allocators_unhooked_names(void);

/// Whether `address` is in an allocator's code.
bool allocators_hold(uintptr_t address);

#endif
