// The bodies that the kit has installed permanently, with their IL maps. The IL lock guards them,
// and method_flags.h.
#ifndef KIT_IL_INSTALLED_BODIES_H
#define KIT_IL_INSTALLED_BODIES_H

#include <cameo/il_rewrite.h>

// An entry is never freed and, but for `map_is_set`, never changes: the rest may be read unlocked.
typedef struct il_installed_body {
    struct il_installed_body *next; // of an earlier body at the same address
    cameo_module_id module;
    cameo_method_def method;
    const struct il_installed_body *previous; // the edited body that this one was made from
    cameo_il_edit edit;
    void *data;
    bool by_token;   // made by cameo_il_rewrite_method
    bool map_is_set; // to the runtime
    uint32_t map_count;
    cameo_il_map map[];
} il_installed_body;

void cameo__il_lock(void);
void cameo__il_unlock(void);

// The entry for a method that now has `body`, or null. A module's id is used again once it has
// unloaded; the body's address tells the new module apart.
il_installed_body *cameo__il_find_installed(cameo_module_id module, cameo_method_def method,
                                            const void *body);

// Null if memory runs out.
il_installed_body *cameo__il_add_installed(cameo_module_id module, cameo_method_def method,
                                           const void *body, cameo_il_map_list map);

#endif
