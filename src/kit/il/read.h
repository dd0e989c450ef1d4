// One method that is being read or rewritten.
#ifndef KIT_IL_READ_H
#define KIT_IL_READ_H

#include "kit/il/installed_bodies.h"

typedef struct il_job {
    cameo_scope *scope;
    cameo_module_id module;
    cameo_method_def method;
    cameo_function_id function;       // zero if it is not known
    cameo_il *il;                     // null until it is read
    const il_installed_body *earlier; // if the body that was read is one that the kit installed
    const char *blocker;              // why an edit could not take effect
} il_job;

// Decodes the body that the runtime has now.
cameo_hr cameo__il_read_body(il_job *j);

// Decodes another. `map` leads from it to the compiler's offsets, or has no items.
cameo_hr cameo__il_open_body(il_job *j, cameo_bytes body, cameo_il_map_list map);

// Passes a status on, formatting a failure for cameo_il_last_error.
cameo_hr cameo__il_set_last_error(const il_job *j, cameo_hr hr);

#endif
