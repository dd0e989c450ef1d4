// Finds the framework's types by name, without making the runtime load anything. Modules that can
// be unloaded are never searched, so the results stay valid. Not for a signal handler.
#ifndef CAMEO_AGENT_CODE_TYPE_LOOKUP_H
#define CAMEO_AGENT_CODE_TYPE_LOOKUP_H

#include <cameo.h>

/// Starts as zeroes.
typedef struct {
    cameo_module_id module;
    cameo_type_def token;
    cameo_method_def first_method;
    bool is_absent; ///< Its module is loaded, and lacks it.
} type_lookup;

/// True if the type has been found, now or before; quick unless its module is new. `type` is as in
/// metadata, with a + before a nested one. A * at its end stands for any text, such as the
/// number of a state machine.
bool type_lookup_resolve(cameo_scope *s, type_lookup *lookup, const char *module, const char *type);

/// The class, if it is loaded and not generic; otherwise 0.
cameo_class_id type_lookup_class(cameo_scope *s, const type_lookup *lookup);

#endif
