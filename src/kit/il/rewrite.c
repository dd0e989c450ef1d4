// Takes bodies from the runtime and gives them back. Calls the runtime, the ledger, and the edit.
#include "kit/call.h"
#include "kit/il/ledger.h"
#include "kit/il/metadata.h"

#include <cameo/il_rewrite.h>
#include <cameo/info.h>
#include <cameo/names.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    cameo_scope *scope;
    cameo_module_id module;
    cameo_method_def method;
    cameo_function_id function;     // zero if it is not known
    cameo_function_control control; // null except in a ReJIT
    cameo_il *il;                   // null until it is read
    const il_entry *earlier;        // if the body that was read is one that the kit installed
} job;

// Not in the scope, because a callback's failure is logged after its scope has closed.
static _Thread_local char last_error[400];

const char *cameo_il_last_error(void)
{
    return last_error;
}

// Passes a status on, putting a failure into words.
static cameo_hr explain(const job *j, cameo_hr hr)
{
    if (cameo_succeeded(hr))
        return hr;
    cameo_scope *s = j->scope;
    const char *cause = cameo_hr_message(hr);
    if (j->il && !il_ok(j->il))
        cause = j->il->error;
    else if (s->failed_call && cameo_hr_equal(s->failure, hr))
        cause = s->failed_call;
    if (cause == last_error)
        return hr; // the edit is passing on the failure of a read of its own
    const char *name = cameo_token_name(s, j->module, CAMEO_TOKEN(j->method)).value;
    (void)snprintf(last_error, sizeof last_error, "the IL of %.100s [%s]",
                   *name ? name : "a method", cause);
    return cameo__note(s, cameo_raw_to_printable(last_error), hr);
}

// Gives the instructions of a body that was rewritten before the offsets that the compiler gave
// them, so that the next map still leads to the source.
static void restore_offsets(cameo_il *il, const il_entry *entry)
{
    uint32_t n = 0;
    for (cameo_il_instruction *i = il->first; i; i = i->next) {
        bool mapped = n < entry->map_count && i->original_offset == entry->map[n].new_offset;
        i->original_offset = mapped ? entry->map[n++].old_offset : CAMEO_IL_NO_OFFSET;
    }
}

static cameo_hr open_body(job *j, cameo_bytes body)
{
    j->il = cameo__il_open(j->scope, j->module, j->method, body);
    if (!j->il)
        return CAMEO_E_OUTOFMEMORY;
    cameo__il_ledger_lock();
    j->earlier = cameo__il_ledger_find(j->module, j->method, body.data);
    cameo__il_ledger_unlock();
    if (j->earlier)
        restore_offsets(j->il, j->earlier);
    return j->il->status;
}

static cameo_hr read_body(job *j)
{
    CAMEO_LET(cameo_bytes, body, cameo_get_il_function_body(j->scope, j->module, j->method));
    return open_body(j, body);
}

static cameo_il_pointer_result opened(const job *j, cameo_hr hr)
{
    return (cameo_il_pointer_result){explain(j, hr), cameo_failed(hr) ? NULL : j->il};
}

cameo_il_pointer_result cameo_il_read(cameo_scope *s, cameo_module_id module,
                                      cameo_method_def method)
{
    job j = {.scope = s, .module = module, .method = method};
    return opened(&j, read_body(&j));
}

cameo_il_pointer_result cameo_il_decode(cameo_scope *s, cameo_module_id module,
                                        cameo_method_def method, cameo_bytes body)
{
    job j = {.scope = s, .module = module, .method = method};
    return opened(&j, open_body(&j, body));
}

// With the lock held. The map serves only debuggers and stack traces, and the runtime refuses it
// when debugging is turned off, so its failure is not the rewrite's.
static void give_map(const job *j, il_entry *entry)
{
    if (entry->map_given || !j->function.value || !entry->map_count)
        return;
    entry->map_given = true;
    cameo_hr_ignore(cameo_set_il_instrumented_code_map(j->scope, j->function, true,
                                                       entry->map_count, entry->map));
}

// With the lock held. CAMEO_S_FALSE if the method has been rewritten, or cannot be.
static cameo_hr check_untouched(const job *j)
{
    cameo_bytes_result body = cameo_get_il_function_body(j->scope, j->module, j->method);
    if (cameo_hr_equal(body.hr, CAMEO_E_FUNCTION_NOT_IL))
        return CAMEO_S_FALSE;
    CAMEO_CHECK(body.hr);
    il_entry *entry = cameo__il_ledger_find(j->module, j->method, body.value.data);
    if (entry)
        give_map(j, entry);
    return entry ? CAMEO_S_FALSE : CAMEO_OK;
}

// With the lock held.
static cameo_hr install_first(const job *j, cameo_il_encoded encoded)
{
    cameo_scope *s = j->scope;
    cameo_hr untouched = check_untouched(j); // another thread may have got here first
    if (!cameo_hr_equal(untouched, CAMEO_OK))
        return untouched;
    CAMEO_LET(cameo_method_malloc, allocator, cameo_get_il_function_body_allocator(s, j->module));
    CAMEO_LET(cameo_pointer, body,
              cameo_method_malloc_alloc(s, allocator, (uint32_t)encoded.body.size));
    memcpy(body, encoded.body.data, encoded.body.size);
    // Entered first, since that can fail and the next step cannot be undone. An entry for a body
    // that is then refused matches nothing.
    il_entry *entry = cameo__il_ledger_add(j->module, j->method, body, encoded.map);
    if (!entry)
        return CAMEO_E_OUTOFMEMORY;
    CAMEO_CHECK(cameo_set_il_function_body(s, j->module, j->method, body));
    give_map(j, entry);
    return CAMEO_OK;
}

static void give_rejit_map(const job *j, const cameo_il_map *map, size_t count)
{
    if (count)
        cameo_hr_ignore(
            cameo_control_set_il_instrumented_code_map(j->scope, j->control, (uint32_t)count, map));
}

static cameo_hr install_rejit(const job *j, cameo_il_encoded encoded)
{
    CAMEO_CHECK(cameo_control_set_il_function_body(j->scope, j->control, encoded.body));
    give_rejit_map(j, encoded.map.items, encoded.map.count);
    return CAMEO_OK;
}

static cameo_hr edit_and_install(job *j, cameo_il_edit edit, void *data)
{
    CAMEO_CHECK(read_body(j));
    cameo_hr hr = edit ? edit(j->scope, j->il, data) : CAMEO_S_FALSE;
    if (!cameo_hr_equal(hr, CAMEO_OK))
        return hr;
    CAMEO_LET(cameo_il_encoded, encoded, cameo_il_encode(j->il));
    // The runtime sizes its tables of references when the module loads, and must be told of more.
    if (j->il->imported && cameo_info_version(j->scope) >= 7)
        CAMEO_CHECK(cameo_apply_metadata(j->scope, j->module));
    if (j->control.object)
        return install_rejit(j, encoded);
    cameo__il_ledger_lock();
    hr = install_first(j, encoded);
    cameo__il_ledger_unlock();
    return hr;
}

// A running loop can move into a later compilation of its method, which must be of the same IL.
static bool has_code(const job *j)
{
    return j->function.value &&
           cameo_get_native_code_start_addresses(j->scope, j->function, (cameo_rejit_id){0})
               .value.count;
}

static cameo_hr rewrite_once(job *j, cameo_il_edit edit, void *data)
{
    cameo__il_ledger_lock();
    cameo_hr hr = check_untouched(j);
    cameo__il_ledger_unlock();
    if (!cameo_hr_equal(hr, CAMEO_OK))
        return hr;
    return !edit || has_code(j) ? CAMEO_S_FALSE : edit_and_install(j, edit, data);
}

static cameo_hr rewrite_again(job *j, cameo_il_edit edit, void *data)
{
    cameo_hr hr = edit_and_install(j, edit, data);
    // Left alone, a rewritten body is compiled again, but the runtime does not carry its map over.
    if (!cameo_hr_equal(hr, CAMEO_OK) && j->earlier)
        give_rejit_map(j, j->earlier->map, j->earlier->map_count);
    return hr;
}

static cameo_hr run(job j, cameo_il_edit edit, void *data)
{
    cameo_mark mark = cameo_scope_mark(j.scope);
    j.scope->failed_call = NULL;
    cameo_hr hr = (j.control.object ? rewrite_again : rewrite_once)(&j, edit, data);
    hr = explain(&j, hr);
    cameo_scope_reset(j.scope, mark);
    return hr;
}

cameo_hr cameo_il_rewrite(cameo_scope *s, cameo_function_id function, cameo_il_edit edit,
                          void *data)
{
    cameo_function_info_result info = cameo_get_function_info(s, function);
    job j = {
        .scope = s, .module = info.value.module, .method = info.value.token, .function = function};
    if (cameo_failed(info.hr))
        return explain(&j, info.hr);
    if (cameo_token_is_nil(CAMEO_TOKEN(j.method)))
        return CAMEO_S_FALSE; // a dynamic method
    return run(j, edit, data);
}

cameo_hr cameo_il_rewrite_method(cameo_scope *s, cameo_module_id module, cameo_method_def method,
                                 cameo_il_edit edit, void *data)
{
    return run((job){.scope = s, .module = module, .method = method}, edit, data);
}

cameo_hr cameo_il_rewrite_rejit(cameo_scope *s, cameo_module_id module, cameo_method_def method,
                                cameo_function_control control, cameo_il_edit edit, void *data)
{
    job j = {.scope = s, .module = module, .method = method, .control = control};
    return control.object ? run(j, edit, data) : explain(&j, CAMEO_E_INVALIDARG);
}
