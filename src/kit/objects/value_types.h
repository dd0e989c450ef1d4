// Works out how a class's instances, or a field, are to be read. Both leave temporary allocations
// in the scope.
#ifndef CAMEO_KIT_OBJECTS_VALUE_TYPES_H
#define CAMEO_KIT_OBJECTS_VALUE_TYPES_H

#include <cameo.h>

// The type of a place that holds this class: a reference to it, or the value itself.
cameo_hr cameo__value_type_of_class(cameo_scope *s, cameo_class_id id, cameo_value_type *type);

// The type of a field that `owner` declares with this signature.
cameo_hr cameo__value_type_of_field(cameo_scope *s, cameo_class_id owner, cameo_bytes signature,
                                    cameo_value_type *type);

#endif
