// Adds the code that was jitted before an attach. The runtime lists its jitted methods, except
// those with no metadata: dynamic methods and IL stubs. Nor does a profiler's EventPipe session get
// a rundown. So those are found by a scan of the gaps between the listed code.
#include "agent/code/rundown.h"

#include "agent/base/os.h"
#include "agent/code/heap_scan.h"
#include "agent/unwind/code_index.h"
#include "util/hash_map.h"

enum {
    MAX_LISTINGS = 50,
    LISTING_DELAY_MS = 20,
};

static void add_bodies(cameo_scope *s, cameo_function_version method)
{
    cameo_address_list starts =
        cameo_get_native_code_start_addresses(s, method.function, method.rejit).value;
    for (size_t i = 0; i < starts.count; i++) {
        if (starts.items[i] == 0 || code_index_find(starts.items[i]))
            continue;
        cameo_code_range_list ranges = cameo_get_code_info4(s, starts.items[i]).value;
        if (ranges.count > 0)
            heap_scan_add_body(s, method.function, ranges.items[0].start, ranges.items[0].size);
    }
}

// An assembly's methods stay on the runtime's list for a while after it has been destroyed, and
// asking for their code then crashes .NET 8. This leaves them out, and says whether there were any.
// Listing with ReJIT ids crashes likewise, so bodies made by a ReJIT are left to the scan.
static cameo_hr list_loaded(cameo_scope *s, cameo_function_version_list *loaded_methods,
                            bool *some_unloading)
{
    cameo_function_version_list all = CAMEO_TRY(cameo_enum_jitted_functions(s));
    cameo_module_id_list modules = CAMEO_TRY(cameo_enum_modules(s));
    cameo_function_version *kept = cameo_scope_alloc_array(s, all.count + 1, sizeof *kept);
    if (!kept)
        return CAMEO_E_OUTOFMEMORY;
    hash_map loaded = {0};
    for (size_t i = 0; i < modules.count; i++)
        hash_map_cache(&loaded, modules.items[i].value, true);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        cameo_module_id module = cameo_get_function_info(s, all.items[i].function).value.module;
        if (hash_map_get(&loaded, module.value))
            kept[count++] = all.items[i];
    }
    hash_map_clear(&loaded);
    *loaded_methods = (cameo_function_version_list){.items = kept, .count = count};
    *some_unloading = count < all.count;
    return CAMEO_OK;
}

// An unloading that is under way will also free other modules' generic code for its types. So this
// waits until it has ended, or is blocked on the code map's lock.
static cameo_hr list_after_unloading(cameo_scope *s, const atomic_uint *unloaders,
                                     cameo_function_version_list *methods)
{
    cameo_mark mark = cameo_scope_mark(s);
    for (int listings = 1;; listings++) {
        bool is_blocked = *unloaders > 0, some_unloading = false;
        cameo_hr hr = list_loaded(s, methods, &some_unloading);
        if (cameo_failed(hr) || is_blocked || !some_unloading || listings == MAX_LISTINGS)
            return hr;
        cameo_scope_reset(s, mark);
        os_sleep(LISTING_DELAY_MS * OS_MILLISECOND);
    }
}

cameo_hr rundown_add_code(cameo_scope *s, const atomic_uint *unloaders)
{
    cameo_function_version_list methods = {0};
    cameo_hr hr = list_after_unloading(s, unloaders, &methods);
    if (cameo_failed(hr))
        return hr;
    cameo_mark mark = cameo_scope_mark(s);
    for (size_t i = 0; i < methods.count; i++) {
        add_bodies(s, methods.items[i]);
        cameo_scope_reset(s, mark);
    }
    heap_scan_everywhere(s);
    return CAMEO_OK;
}
