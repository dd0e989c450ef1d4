// Rewrites methods permanently. Calls the runtime, installed_bodies.h, and the edit. A profiler
// that links this file gets the rewrite callbacks.
#include "kit/il/rewrite.h"

#include "kit/host/event_mask.h"
#include "kit/il/copies.h"
#include "kit/il/metadata.h"
#include "kit/il/method_flags.h"

#include <cameo/info.h>
#include <cameo/raw.h>
#include <string.h>

enum {
    MAX_EDITS = 64 // in one callback
};

// The calls of cameo_il_rewrite in one jit_compilation_started. The callback comes again for each
// tier and instantiation, so the nth call with an edit stands for the same change each time.
typedef struct {
    size_t count;
    struct {
        cameo_function_id function;
        cameo_il_edit edit;
    } calls[MAX_EDITS];
} compilation;

static _Thread_local compilation *compiling;

typedef struct {
    cameo_il_edit edit;
    void *data;
    size_t earlier_calls; // with this edit, in this callback
} change;

static cameo_hr blocked(il_job *j, const char *blocker)
{
    j->blocker = blocker;
    return CAMEO_E_INVALIDOPERATION;
}

cameo_hr cameo__il_edit(il_job *j, cameo_il_edit edit, void *data, cameo_il_encoded *encoded)
{
    const cameo_hr hr = edit(j->scope, j->il, data);
    if (!cameo_hr_equal(hr, CAMEO_OK))
        return hr;
    const cameo_il_encoded_result result = cameo_il_encode(j->il);
    CAMEO_CHECK(result.hr);
    *encoded = result.value;
    // The runtime sizes its tables of references when the module loads, and must be notified of
    // more.
    if (j->il->imported && cameo_info_version(j->scope) >= 7)
        CAMEO_CHECK(cameo_apply_metadata(j->scope, j->module));
    return CAMEO_OK;
}

il_installed_body *cameo__il_current_body(cameo_module_id module, cameo_method_def method)
{
    const uint8_t *body = NULL;
    uint32_t size = 0;
    return (cameo__il_flags(module, method) & IL_EDITED) &&
                   cameo_succeeded(cameo_raw_get_il_function_body(module, method, &body, &size))
               ? cameo__il_find_installed(module, method, body)
               : NULL;
}

// CAMEO_S_FALSE if the change is among those that led to `entry`.
static cameo_hr check_is_new(il_job *j, const il_installed_body *entry, change wanted)
{
    const bool by_token = !j->function.value;
    size_t made = 0;
    bool same_data = false, other_data_by_token = false;
    for (; entry; entry = entry->previous) {
        if (entry->edit != wanted.edit)
            continue;
        made++;
        same_data |= entry->data == wanted.data;
        other_data_by_token |= entry->by_token && entry->data != wanted.data;
    }
    if (by_token)
        return same_data ? blocked(j, "it has had this edit, with this data") : CAMEO_OK;
    if (made <= wanted.earlier_calls)
        return CAMEO_OK;
    return other_data_by_token && !same_data
               ? blocked(j, "it has had this edit from cameo_il_rewrite_method, with other data")
               : CAMEO_S_FALSE;
}

// With the lock held.
static cameo_hr install(il_job *j, change wanted, cameo_il_encoded encoded)
{
    cameo_scope *s = j->scope;
    const char *own = cameo__il_own_blocker(j->module, j->method);
    if (own || j->blocker)
        return blocked(j, own ? own : j->blocker);
    CAMEO_LET(cameo_method_malloc, allocator, cameo_get_il_function_body_allocator(s, j->module));
    CAMEO_LET(cameo_pointer, body,
              cameo_method_malloc_alloc(s, allocator, (uint32_t)encoded.body.size));
    memcpy(body, encoded.body.data, encoded.body.size);
    // Entered first, since that can fail and the next step cannot be undone. An entry for a body
    // that is then refused matches nothing.
    il_installed_body *entry = cameo__il_add_installed(j->module, j->method, body, encoded.map);
    if (!entry || !cameo__il_add_flags(j->module, j->method, IL_EDITED))
        return CAMEO_E_OUTOFMEMORY;
    entry->previous = j->earlier;
    entry->edit = wanted.edit;
    entry->data = wanted.data;
    entry->by_token = !j->function.value;
    return cameo_set_il_function_body(s, j->module, j->method, body);
}

// Sets `*lost_race` if another thread changed the method meanwhile.
static cameo_hr try_rewrite(il_job *j, change wanted, bool *lost_race)
{
    cameo_hr hr = cameo__il_read_body(j);
    if (j->function.value && cameo_hr_equal(hr, CAMEO_E_FUNCTION_NOT_IL))
        return CAMEO_S_FALSE;
    CAMEO_CHECK(hr);
    cameo_il_encoded encoded = {0};
    if (!cameo_hr_equal(hr = check_is_new(j, j->earlier, wanted), CAMEO_OK) ||
        !cameo_hr_equal(hr = cameo__il_edit(j, wanted.edit, wanted.data, &encoded), CAMEO_OK))
        return hr;
    CAMEO_CHECK(cameo__il_refuse_precompiled_copies(j));
    cameo__il_lock();
    *lost_race = cameo__il_current_body(j->module, j->method) != j->earlier;
    hr = *lost_race ? CAMEO_OK : install(j, wanted, encoded);
    cameo__il_unlock();
    return hr;
}

// A later compilation usually finds its edit made, and need not decode the body to learn that.
static bool is_made(il_job j, change wanted)
{
    cameo__il_lock();
    const il_installed_body *entry = cameo__il_current_body(j.module, j.method);
    cameo__il_unlock();
    return cameo_hr_equal(check_is_new(&j, entry, wanted), CAMEO_S_FALSE);
}

static cameo_hr rewrite(il_job fresh, change wanted)
{
    if (!wanted.edit || is_made(fresh, wanted))
        return CAMEO_S_FALSE;
    const cameo_mark mark = cameo_scope_mark(fresh.scope);
    for (;;) {
        il_job j = fresh;
        bool lost_race = false;
        j.scope->failed_call = NULL;
        const cameo_hr hr = cameo__il_set_last_error(&j, try_rewrite(&j, wanted, &lost_race));
        cameo_scope_reset(j.scope, mark);
        if (!lost_race)
            return hr;
    }
}

static bool count_call(cameo_function_id function, change *wanted)
{
    if (!compiling)
        return true;
    if (compiling->count == MAX_EDITS)
        return false;
    for (size_t i = 0; i < compiling->count; i++) {
        wanted->earlier_calls += compiling->calls[i].function.value == function.value &&
                                 compiling->calls[i].edit == wanted->edit;
    }
    compiling->calls[compiling->count].function = function;
    compiling->calls[compiling->count++].edit = wanted->edit;
    return true;
}

cameo_hr cameo_il_rewrite(cameo_scope *s, cameo_function_id function, cameo_il_edit edit,
                          void *data)
{
    cameo_function_info_result info = cameo_get_function_info(s, function);
    il_job j = {
        .scope = s, .module = info.value.module, .method = info.value.token, .function = function};
    if (cameo_failed(info.hr))
        return cameo__il_set_last_error(&j, info.hr);
    if (cameo_token_is_nil(CAMEO_TOKEN(j.method)))
        return CAMEO_S_FALSE; // a dynamic method
    change wanted = {edit, data, 0};
    return count_call(function, &wanted) ? rewrite(j, wanted)
                                         : cameo__il_set_last_error(&j, CAMEO_E_LIMIT);
}

cameo_hr cameo_il_rewrite_method(cameo_scope *s, cameo_module_id module, cameo_method_def method,
                                 cameo_il_edit edit, void *data)
{
    return rewrite((il_job){.scope = s, .module = module, .method = method},
                   (change){edit, data, 0});
}

// The runtime takes an IL map only for a function, so each is given as its method is compiled. It
// serves only debuggers and stack traces, and is refused when debugging is turned off.
static cameo_hr compile(cameo__instance *self, cameo_function_id function, cameo_bool32 may_block)
{
    compilation current, *outer = compiling;
    current.count = 0;
    compiling = &current;
    const cameo_hr hr = cameo__deliver_jit_compilation_started(self, function, may_block);
    compiling = outer;

    const cameo_module_method it = cameo__il_method_of(function);
    if (!it.module.value)
        return hr;
    cameo__il_lock();
    cameo__il_add_flags(it.module, it.method, IL_JITTED);
    il_installed_body *entry = cameo__il_current_body(it.module, it.method);
    if (entry && !entry->map_is_set && entry->map_count) {
        entry->map_is_set = true;
        cameo_hr_ignore(
            cameo_raw_set_il_instrumented_code_map(function, true, entry->map_count, entry->map));
    }
    cameo__il_unlock();
    return hr;
}

// The runtime refuses the last flag after an attach. A rewrite that needs a refused flag fails.
static void start(void)
{
    cameo_hr_ignore(
        cameo__add_own_flags(CAMEO_MONITOR_MODULE_LOADS | CAMEO_MONITOR_JIT_COMPILATION));
    cameo_hr_ignore(cameo__add_own_flags(CAMEO_MONITOR_CACHE_SEARCHES));
}

static void stop(void)
{
    cameo__il_lock();
    cameo__il_clear_modules();
    cameo__il_unlock();
    cameo__il_clear_requests();
}

__attribute__((constructor)) static void install_callbacks(void)
{
    static const cameo__rewrite_callbacks callbacks = {
        .start = start,
        .stop = stop,
        .module_loaded = cameo__il_module_loaded,
        .module_unloading = cameo__il_module_unloading,
        .compile = compile,
        .allows_inlining = cameo__il_allows_inlining,
        .allows_precompiled = cameo__il_allows_precompiled,
        .precompiled_found = cameo__il_precompiled_found,
        .rejit = cameo__il_rejit,
        .request_rejit = cameo__il_request_rejit,
        .request_revert = cameo__il_request_revert,
    };
    cameo__runtime.rewrite_callbacks = &callbacks;
}
