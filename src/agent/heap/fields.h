// Finds fields by name, from metadata and the runtime's layouts. It loads no class. The class must
// stay loaded meanwhile, so call it only as learn.h allows.
#ifndef CAMEO_AGENT_HEAP_FIELDS_H
#define CAMEO_AGENT_HEAP_FIELDS_H

#include "agent/heap/classes.h"

#include <cameo.h>

/// The names that the compilers of C#, Visual Basic and F# give a state machine's state.
#define HEAP_STATE_FIELDS "<>1__state|$State|ResumptionPoint"

/// Whether `name` is one of `names`, which are joined by |.
bool heap_fields_has_name(const char *names, const char *name);

/// Finds the first of `names` that the class or a base declares. Its offset counts from the start
/// of the object or, in a struct, from that of the struct. See heap_rule for "a/b" and "*a".
bool heap_fields_find(cameo_scope *s, uintptr_t method_table, const char *names, uint32_t *offset);

/// The fields of a state machine that lies `start` bytes into an object: 0 if it is the object.
/// All 0 if the class is no state machine.
heap_machine heap_fields_of_machine(cameo_scope *s, uintptr_t method_table, uint32_t start);

#endif
