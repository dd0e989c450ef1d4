// Finds the fields of the framework's types by name, and the addresses of static ones. It loads no
// class. Not for a signal handler.
#ifndef CAMEO_AGENT_HEAP_STATICS_H
#define CAMEO_AGENT_HEAP_STATICS_H

#include "agent/code/type_lookup.h"

/// `names` is as in fields.h. 0 if the type has no such field.
cameo_field_def heap_find_field(cameo_scope *s, const type_lookup *type, const char *names);

/// Where a static reference is kept: in a pinned array, so the address stays valid. 0 until the
/// class has been initialised.
uintptr_t heap_static_address(cameo_scope *s, const type_lookup *type, cameo_field_def field);

#endif
