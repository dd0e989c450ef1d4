// Reads any object by the names of its class and fields. The caller checks the epoch of
// heap/epoch.h. For the worker.
#ifndef CAMEO_AGENT_STACKS_NAMED_OBJECTS_H
#define CAMEO_AGENT_STACKS_NAMED_OBJECTS_H

#include "agent/heap/classes.h"
#include "agent/heap/objects.h"

#include <cameo.h>

typedef struct {
    heap_object object;
    heap_class of;
    const char *type; ///< Lasts until named_objects_clear.
} named_object;

/// False if there is no object of a class that can be named.
bool named_object_read(cameo_scope *s, uintptr_t address, named_object *found);

// `field` is a string literal, as for heap_fields_find. These give 0 if the class lacks it.

uintptr_t named_object_word(cameo_scope *s, const named_object *o, const char *field);
int32_t named_object_int32(cameo_scope *s, const named_object *o, const char *field);

/// Reads the object that the field refers to. `found` may be `o`.
bool named_object_follow(cameo_scope *s, const named_object *o, const char *field,
                         named_object *found);

void named_objects_clear(void);

#endif
