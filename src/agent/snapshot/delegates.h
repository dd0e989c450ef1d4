// Finds the method that a delegate calls. Calls the runtime through the kit.
#ifndef CAMEO_AGENT_SNAPSHOT_DELEGATES_H
#define CAMEO_AGENT_SNAPSHOT_DELEGATES_H

#include <cameo.h>

/// Learns the fields of a delegate. If it cannot, no class counts as one.
void delegates_prepare(cameo_scope *s);

/// These two take no lock, and are for a walk of the heap.
bool delegates_is_class(cameo_class_id id);

/// 0 if it calls no one managed method: it has a list of delegates, or a virtual or native target.
uintptr_t delegates_read_code(cameo_object_id delegate);

/// 0 if it is not known. No module may unload meanwhile.
cameo_function_id delegates_find_method(cameo_scope *s, uintptr_t code);

/// What a stub of the runtime's leads to: one of the two, or neither.
typedef struct {
    uintptr_t method_cell; ///< The address of the method's id.
    uintptr_t next_code;
} stub_target;

/// One file for each CPU has this.
stub_target delegates_decode_stub(uintptr_t code);

#endif
