// Lists the static fields of loaded classes that can hold an object. The API lists neither classes
// nor instantiations, and asking it for one would load it, so this reads the runtime's private
// tables, after checking their places on System.String. No module may unload meanwhile.
#ifndef CAMEO_AGENT_SNAPSHOT_STATIC_FIELDS_H
#define CAMEO_AGENT_SNAPSHOT_STATIC_FIELDS_H

#include <cameo.h>

typedef struct {
    cameo_class_id class_id;
    cameo_field_def token;
    bool is_struct; ///< The runtime keeps it in a box.
    bool is_per_thread;
    /// For a generic class, whose fields the API cannot find: where the runtime keeps the address
    /// of its statics, with a flag in the lowest bit, and the field's offset from that.
    uintptr_t base_cell;
    uint32_t offset;
} static_field;

/// Visits none on a runtime whose tables differ. Leaves out thread statics of generic classes.
void static_fields_visit(cameo_scope *s, cameo_module_id_list modules,
                         void (*visit)(const static_field *field));

#endif
