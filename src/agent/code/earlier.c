// The runtime lists its jitted methods, but for those with no metadata: dynamic methods and IL
// stubs. Nor does a profiler's EventPipe session get a rundown. So those are found by their
// headers, in the gaps between the listed code, and the runtime is asked to confirm each one.
#include "agent/code/earlier.h"

#include "agent/code/code_header.h"
#include "agent/code/id_map.h"
#include "agent/code/mappings.h"
#include "agent/os.h"

#include <pthread.h>

enum {
    PAGE = 4096,
    MOST_SEARCHED = 256 << 20,
    MOST_LISTINGS = 50,
    LISTING_REST_MS = 20,
};

static pthread_mutex_t search_mutex = PTHREAD_MUTEX_INITIALIZER;

static void add_body(cameo_scope *s, cameo_function_id function, uintptr_t start, size_t size)
{
    code_entry *entry = NULL;
    if (cameo_is_function_dynamic(s, function).value) {
        const char *name = cameo_get_dynamic_function_info(s, function).value.name;
        entry = code_header_new_entry(CODE_DYNAMIC, start, (uint32_t)size, function.value, name);
    } else {
        entry = code_header_new_entry(CODE_JITTED, start, (uint32_t)size, function.value, NULL);
    }
    if (!entry)
        return;
    if (entry->kind == CODE_JITTED) {
        entry->module = cameo_get_function_info(s, function).value.module.value;
        entry->generic = true; // for all that we know
    }
    code_index_add(entry);
}

static void add_bodies(cameo_scope *s, cameo_function_version method)
{
    cameo_address_list starts =
        cameo_get_native_code_start_addresses(s, method.function, method.rejit).value;
    for (size_t i = 0; i < starts.count; i++) {
        if (starts.items[i] == 0 || code_index_find(starts.items[i]))
            continue;
        cameo_code_range_list ranges = cameo_get_code_info4(s, starts.items[i]).value;
        if (ranges.count > 0)
            add_body(s, method.function, ranges.items[0].start, ranges.items[0].size);
    }
}

typedef struct {
    cameo_scope *scope;
    size_t searched;
} search;

static void try_start(cameo_scope *s, uintptr_t start)
{
    uintptr_t function = 0;
    uint32_t size = 0;
    cameo_function_id confirmed = {0};
    if (!code_header_recognise(start, &function, &size) ||
        cameo_failed(cameo_raw_get_function_from_ip3(start, &confirmed, NULL)) ||
        confirmed.value != function)
        return;
    cameo_mark mark = cameo_scope_mark(s);
    add_body(s, confirmed, start, size);
    cameo_scope_reset(s, mark);
}

static bool may_point_to_header(uintptr_t word)
{
    return word >> 24 != 0 && word >> 48 == 0 && word % sizeof(uint32_t) == 0;
}

static void search_page(cameo_scope *s, uintptr_t page)
{
    uintptr_t words[PAGE / sizeof(uintptr_t)];
    if (!memory_read(page, words, sizeof words))
        return;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        uintptr_t start = page + (i + 1) * sizeof *words;
        if (may_point_to_header(words[i]) && !code_index_find(start))
            try_start(s, start);
    }
}

static void search_mapping(const mapping *m, void *context)
{
    search *state = context;
    for (uintptr_t page = m->start; m->may_hold_jitted && page < m->end; page += PAGE) {
        state->searched += PAGE;
        if (state->searched > MOST_SEARCHED)
            return;
        search_page(state->scope, page);
    }
}

// An assembly's methods stay on the runtime's list for a while after it has been destroyed, and
// asking for their code then crashes .NET 8. This leaves them out, and says whether there were any.
// Listing with ReJIT ids crashes likewise, so bodies made by a ReJIT are left to the search.
static cameo_hr list_living(cameo_scope *s, cameo_function_version_list *living, bool *some_dying)
{
    cameo_function_version_list all = CAMEO_TRY(cameo_enum_jitted_functions(s));
    cameo_module_id_list modules = CAMEO_TRY(cameo_enum_modules(s));
    cameo_function_version *kept = cameo_scope_alloc_array(s, all.count + 1, sizeof *kept);
    if (!kept)
        return CAMEO_E_OUTOFMEMORY;
    id_map loaded = {0};
    for (size_t i = 0; i < modules.count; i++)
        id_map_put(&loaded, modules.items[i].value, true);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        cameo_module_id module = cameo_get_function_info(s, all.items[i].function).value.module;
        if (id_map_get(&loaded, module.value))
            kept[count++] = all.items[i];
    }
    id_map_clear(&loaded);
    *living = (cameo_function_version_list){.items = kept, .count = count};
    *some_dying = count < all.count;
    return CAMEO_OK;
}

// An unloading that is under way will also free other modules' generic code for its types. So this
// waits until it has ended, or has come to a halt at the code map's lock.
static cameo_hr list_lasting(cameo_scope *s, const atomic_uint *unloaders,
                             cameo_function_version_list *methods)
{
    cameo_mark mark = cameo_scope_mark(s);
    for (int listings = 1;; listings++) {
        bool has_halted = *unloaders > 0, some_dying = false;
        cameo_hr hr = list_living(s, methods, &some_dying);
        if (cameo_failed(hr) || has_halted || !some_dying || listings == MOST_LISTINGS)
            return hr;
        cameo_scope_reset(s, mark);
        os_sleep(LISTING_REST_MS * OS_MILLISECOND);
    }
}

cameo_hr earlier_add_code(cameo_scope *s, const atomic_uint *unloaders)
{
    cameo_function_version_list methods = {0};
    cameo_hr hr = list_lasting(s, unloaders, &methods);
    if (cameo_failed(hr))
        return hr;
    cameo_mark mark = cameo_scope_mark(s);
    for (size_t i = 0; i < methods.count; i++) {
        add_bodies(s, methods.items[i]);
        cameo_scope_reset(s, mark);
    }
    pthread_mutex_lock(&search_mutex);
    mappings_visit(search_mapping, &(search){.scope = s});
    pthread_mutex_unlock(&search_mutex);
    return CAMEO_OK;
}

void earlier_wait(void)
{
    pthread_mutex_lock(&search_mutex);
    pthread_mutex_unlock(&search_mutex);
}
