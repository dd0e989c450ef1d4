// Finds where a type is defined, which the runtime offers no call for.
#ifndef CAMEO_KIT_OBJECTS_DEFINITIONS_H
#define CAMEO_KIT_OBJECTS_DEFINITIONS_H

#include <cameo.h>

typedef struct type_definition {
    cameo_module_id module;
    cameo_metadata md;
    cameo_type_def token;
} type_definition;

// The module of System.Object, reached through the bases of any class that is not an interface.
cameo_module_id_result cameo__core_library(cameo_scope *s, cameo_class_id id);

// Finds a type that is not nested.
cameo_hr cameo__find_definition(cameo_scope *s, cameo_module_id module, const char *name,
                                type_definition *found);

// Follows a TypeDef or TypeRef of `module`, through forwarders, among the modules that are loaded.
cameo_hr cameo__resolve_definition(cameo_scope *s, cameo_module_id core, cameo_module_id module,
                                   cameo_token token, type_definition *found);

#endif
