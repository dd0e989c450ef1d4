// Maps the address of each installed body to its entry. Calls malloc.
#include "kit/il/installed_bodies.h"

#include "util/hash_map.h"

static hash_map by_body; // the latest entry at each address

static il_installed_body *latest_at(const void *body)
{
    return (il_installed_body *)(uintptr_t)hash_map_get(&by_body, (uintptr_t)body);
}

il_installed_body *cameo__il_find_installed(cameo_module_id module, cameo_method_def method,
                                            const void *body)
{
    il_installed_body *entry = latest_at(body);
    while (entry && (entry->module.value != module.value || entry->method.value != method.value))
        entry = entry->next;
    return entry;
}

il_installed_body *cameo__il_add_installed(cameo_module_id module, cameo_method_def method,
                                           const void *body, cameo_il_map_list map)
{
    il_installed_body *entry = malloc(sizeof *entry + map.count * sizeof *map.items);
    if (!entry)
        return NULL;
    *entry = (il_installed_body){.next = latest_at(body),
                                 .module = module,
                                 .method = method,
                                 .map_count = (uint32_t)map.count};
    memcpy(entry->map, map.items, map.count * sizeof *map.items);
    if (hash_map_set(&by_body, (uintptr_t)body, (uintptr_t)entry))
        return entry;
    free(entry);
    return NULL;
}
