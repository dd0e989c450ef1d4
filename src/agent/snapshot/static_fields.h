// Lists the static fields of loaded classes that can hold an object. The API lists neither classes
// nor instantiations, and asking it for one would load it, so this reads the runtime's private
// tables, after checking their places on System.String. No module may unload meanwhile.
#ifndef CAMEO_AGENT_SNAPSHOT_STATIC_FIELDS_H
#define CAMEO_AGENT_SNAPSHOT_STATIC_FIELDS_H

#include <cameo.h>

typedef struct {
    cameo_module_id module; ///< With which the class would unload.
    cameo_class_id class_id;
    cameo_field_def token;
    bool is_struct; ///< The runtime keeps it in a box.
    bool is_per_thread;
    /// For a generic class, whose fields the API cannot find: where the runtime keeps the address
    /// of its statics, with a flag in the lowest bit.
    uintptr_t base_cell;
    uint32_t offset;       ///< Among the class's statics.
    uint32_t thread_index; ///< From .NET 9: of the class, in each thread's statics. Or 0.
} static_field;

/// Visits none on a runtime whose tables differ.
void static_fields_visit(cameo_scope *s, cameo_module_id_list modules,
                         void (*visit)(const static_field *field));

/// The way from a thread to its statics. Starts as zeroes.
typedef struct {
    bool is_tried;
    size_t data_at, first_field; // in a Thread, or 0; and in a class's array
} thread_layout;

/// These three are for a pause. The first takes the API's answer for a class that is not generic:
/// the field's slot, and the array that has it.
void static_fields_learn_threads(thread_layout *layout, const static_field *field,
                                 cameo_thread_id thread, uintptr_t slot, uintptr_t holder);

/// The thread's array of an array for each class; NULL if it has none, or that is not known.
const uintptr_t *static_fields_find_arrays(const thread_layout *layout, cameo_thread_id thread);

/// 0 if there is none in `arrays`, which may be NULL.
uintptr_t static_fields_find_slot(const thread_layout *layout, const uintptr_t *arrays,
                                  const static_field *field);

#endif
