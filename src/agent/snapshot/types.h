// Names a snapshot's types, their fields, and methods. No module may unload meanwhile. Calls the
// runtime through the kit.
#ifndef CAMEO_AGENT_SNAPSHOT_TYPES_H
#define CAMEO_AGENT_SNAPSHOT_TYPES_H

#include "recording/writer.h"

#include <cameo.h>

typedef struct {
    cameo_class_id class_id;
    uintptr_t code; ///< That a delegate calls, or 0.
    bool is_delegate, has_references, is_collectible;
} snapshot_type;

/// On a thread that has forced a collection: laying out a field needs a managed one.
void types_write(cameo_scope *s, recording_writer *writer, const snapshot_type *type, uint32_t id);

/// The names belong to `s`, and are NULL if they cannot be read.
const char *types_name_class(cameo_scope *s, cameo_class_id id);
const char *types_name_field(cameo_scope *s, cameo_class_id id, cameo_field_def field);

/// Also NULL for a dynamic method, whose id may have passed to another since the pause.
const char *types_name_method(cameo_scope *s, cameo_function_id method);

#endif
