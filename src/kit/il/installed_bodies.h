// The bodies that the kit has installed for good, with their IL maps. One lock guards it, and
// the history.
#ifndef KIT_IL_INSTALLED_BODIES_H
#define KIT_IL_INSTALLED_BODIES_H

#include <cameo/il_rewrite.h>

// An entry is never freed and, but for `map_given`, never changes: the rest may be read unlocked.
typedef struct il_entry {
    struct il_entry *next; // of an earlier body at the same address
    cameo_module_id module;
    cameo_method_def method;
    const struct il_entry *previous; // of the body that this one was made from, if that was edited
    cameo_il_edit edit;
    void *data;
    bool by_token;  // made by cameo_il_rewrite_method
    bool map_given; // to the runtime
    uint32_t map_count;
    cameo_il_map map[];
} il_entry;

void cameo__il_ledger_lock(void);
void cameo__il_ledger_unlock(void);

// The entry for a method that now has `body`, or null. A module's id is used again once it has
// unloaded; the body's address tells the newcomer apart.
il_entry *cameo__il_ledger_find(cameo_module_id module, cameo_method_def method, const void *body);

// Null if memory runs out.
il_entry *cameo__il_ledger_add(cameo_module_id module, cameo_method_def method, const void *body,
                               cameo_il_map_list map);

#endif
