// Rewrites methods by ReJIT, and keeps each edit in force until it is reverted. Calls the runtime,
// method_flags.h, and the edit.
//
// Left to itself the runtime silently loses edits. If A has inlined B: a plain request for B
// leaves A with the old B; one with inliners compiles A from its first IL, unless it may ask about
// A; and a revert of A brings back the old B.
#include "kit/il/copies.h"
#include "kit/il/method_flags.h"
#include "kit/il/rewrite.h"

#include <cameo/info.h>
#include <cameo/raw.h>
#include <string.h>

#define WITH_INLINERS (CAMEO_REJIT_BLOCK_INLINING | CAMEO_REJIT_INLINING_CALLBACKS)

// One get_rejit_parameters. The runtime keeps only the last body that it is given, so a further
// edit starts from a copy of that.
typedef struct {
    cameo_scope scope;
    cameo_function_control control;
    cameo_il_encoded given;
} rejit_call;

static _Thread_local rejit_call *current_rejit;
static atomic_bool wants_inliners; // the user has passed CAMEO_REJIT_INLINING_CALLBACKS

void cameo__il_clear_requests(void)
{
    wants_inliners = false;
}

static void set_map(cameo_function_control control, const cameo_il_map *map, size_t count)
{
    if (count)
        cameo_hr_ignore(
            cameo_raw_control_set_il_instrumented_code_map(control, (uint32_t)count, map));
}

static const void *copy(cameo_scope *s, const void *bytes, size_t size)
{
    void *room = cameo_scope_alloc(s, size + 1);
    return room ? memcpy(room, bytes, size) : NULL;
}

static cameo_hr rewrite(il_job *j, cameo_function_control control, cameo_il_edit edit, void *data)
{
    rejit_call *kept =
        current_rejit && current_rejit->control.object == control.object ? current_rejit : NULL;
    CAMEO_CHECK(kept && kept->given.body.data
                    ? cameo__il_open_body(j, kept->given.body, kept->given.map)
                    : cameo__il_read_body(j));
    cameo_il_encoded encoded = {0};
    const cameo_hr hr = edit ? cameo__il_edit(j, edit, data, &encoded) : CAMEO_S_FALSE;
    if (!cameo_hr_equal(hr, CAMEO_OK))
        return hr;
    if (kept) {
        encoded.body.data = copy(&kept->scope, encoded.body.data, encoded.body.size);
        encoded.map.items =
            copy(&kept->scope, encoded.map.items, encoded.map.count * sizeof *encoded.map.items);
        if (!encoded.body.data || !encoded.map.items)
            return CAMEO_E_OUTOFMEMORY;
    }
    CAMEO_CHECK(cameo_control_set_il_function_body(j->scope, control, encoded.body));
    set_map(control, encoded.map.items, encoded.map.count);
    if (kept)
        kept->given = encoded;
    return CAMEO_OK;
}

cameo_hr cameo_il_rewrite_rejit(cameo_scope *s, cameo_module_id module, cameo_method_def method,
                                cameo_function_control control, cameo_il_edit edit, void *data)
{
    il_job j = {.scope = s, .module = module, .method = method};
    const cameo_mark mark = cameo_scope_mark(s);
    s->failed_call = NULL;
    const cameo_hr hr = cameo__il_set_last_error(
        &j, control.object ? rewrite(&j, control, edit, data) : CAMEO_E_INVALIDARG);
    cameo_scope_reset(s, mark);
    return hr;
}

cameo_hr cameo__il_rejit(cameo__instance *self, cameo_module_id module, cameo_method_def method,
                         cameo_function_control control)
{
    cameo__il_lock();
    const bool is_requested = cameo__il_flags(module, method) & IL_REJIT_REQUESTED;
    const il_installed_body *entry = cameo__il_current_body(module, method);
    cameo__il_unlock();
    // Left alone, a rewritten body is compiled again, but the runtime does not carry its map over.
    if (entry)
        set_map(control, entry->map, entry->map_count);
    if (!is_requested && !wants_inliners)
        return CAMEO_OK;

    rejit_call current = {.control = control}, *outer = current_rejit;
    cameo_scope_open(&current.scope);
    current_rejit = &current;
    const cameo_hr hr = cameo__deliver_get_rejit_parameters(self, module, method, control);
    current_rejit = outer;
    cameo_scope_close(&current.scope);
    return hr;
}

// Where the runtime cannot find inliners, only a plain request falls back to what it asked for.
static cameo_hr request(bool is_plain, cameo__method_batch batch)
{
    const cameo_hr hr = cameo__request_with_inliners(WITH_INLINERS, batch);
    const bool lacks_inliners = cameo_hr_equal(hr, CAMEO_E_RUNTIME_TOO_OLD) ||
                                cameo_hr_equal(hr, CAMEO_E_REJIT_INLINING_DISABLED) ||
                                cameo_hr_equal(hr, CAMEO_E_DATAINCOMPLETE);
    return is_plain && lacks_inliners
               ? cameo__direct_request_rejit(batch.count, batch.modules, batch.methods)
               : hr;
}

static cameo_hr note_and_request(cameo_scope *s, bool is_plain, cameo__method_batch batch)
{
    bool *is_new = cameo_scope_alloc_array(s, (size_t)batch.count + 1, sizeof *is_new);
    if (!is_new)
        return CAMEO_E_OUTOFMEMORY;
    bool noted = true;
    cameo__il_lock();
    for (uint32_t i = 0; i < batch.count; i++) {
        is_new[i] = !(cameo__il_flags(batch.modules[i], batch.methods[i]) & IL_REJIT_REQUESTED);
        noted &= cameo__il_add_flags(batch.modules[i], batch.methods[i], IL_REJIT_REQUESTED);
    }
    cameo__il_unlock();
    const cameo_hr hr = noted ? request(is_plain, batch) : CAMEO_E_OUTOFMEMORY;
    cameo__il_lock();
    for (uint32_t i = 0; i < batch.count && cameo_failed(hr); i++) {
        if (is_new[i])
            cameo__il_remove_flags(batch.modules[i], batch.methods[i], IL_REJIT_REQUESTED);
    }
    cameo__il_unlock();
    return hr;
}

cameo_hr cameo__il_request_rejit(uint32_t flags, cameo__method_batch batch)
{
    if (flags & CAMEO_REJIT_INLINING_CALLBACKS)
        wants_inliners = true;
    cameo_scope s;
    cameo_scope_open(&s);
    const cameo_hr hr = note_and_request(&s, flags == 0, batch);
    cameo_scope_close(&s);
    return hr;
}

// With the lock held.
static bool may_be_inlined(cameo_module_method it)
{
    const unsigned module = cameo__il_flags(it.module, IL_WHOLE_MODULE);
    return (cameo__il_flags(it.module, it.method) & IL_INLINED) ||
           (module & IL_MODULE_PRECOMPILED) || !(module & IL_MODULE_TRACKED);
}

static cameo_hr request_inlined_again(cameo_scope *s)
{
    cameo__il_lock();
    const cameo_module_method_list_result left = cameo__il_with_flags(s, IL_REJIT_REQUESTED, false);
    cameo_module_id *modules = cameo_scope_alloc_array(s, left.value.count + 1, sizeof *modules);
    cameo_method_def *methods = cameo_scope_alloc_array(s, left.value.count + 1, sizeof *methods);
    uint32_t count = 0;
    CAMEO_FOR_EACH (cameo_module_method, it, left.value) {
        if (modules && methods && may_be_inlined(it)) {
            modules[count] = it.module;
            methods[count++] = it.method;
        }
    }
    cameo__il_unlock();
    if (cameo_failed(left.hr) || !modules || !methods)
        return CAMEO_E_OUTOFMEMORY;
    return count ? request(true, (cameo__method_batch){count, modules, methods}) : CAMEO_OK;
}

cameo_hr cameo__il_request_revert(cameo__method_batch batch, cameo_hr *statuses)
{
    CAMEO_CHECK(cameo__direct_request_revert(batch.count, batch.modules, batch.methods, statuses));
    cameo__il_lock();
    for (uint32_t i = 0; i < batch.count; i++) {
        if (!statuses || cameo_succeeded(statuses[i]))
            cameo__il_remove_flags(batch.modules[i], batch.methods[i], IL_REJIT_REQUESTED);
    }
    cameo__il_unlock();
    cameo_scope s;
    cameo_scope_open(&s);
    const cameo_hr hr = request_inlined_again(&s);
    cameo_scope_close(&s);
    return hr;
}
