// Reads the few words that the agent needs of a MethodTable, which is the runtime's private record
// of a class, and a profiler's class id. No address is trusted. Safe in a signal handler.
#ifndef CAMEO_AGENT_HEAP_METHOD_TABLE_H
#define CAMEO_AGENT_HEAP_METHOD_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Checks the offsets below on a class that is not generic, whose base class and module the runtime
/// has given. False if this runtime's differ. Call it before the rest, on one thread.
bool method_table_calibrate(uintptr_t method_table, uintptr_t parent, uintptr_t module);

/// From the start of an instance to the end of its fields; 0 if it cannot be read.
size_t method_table_instance_size(uintptr_t method_table);

/// 0 if it has none, or cannot be read.
uintptr_t method_table_parent(uintptr_t method_table);

/// The MethodTable of the instantiation whose code this one shares, or itself. 0 if there is no
/// MethodTable at that address.
uintptr_t method_table_canonical(uintptr_t method_table);

/// The module with which the class is unloaded: for a generic one, that may be a type argument's.
uintptr_t method_table_loader_module(uintptr_t method_table);

#endif
