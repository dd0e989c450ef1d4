// Takes bodies from the runtime, and formats failures. Calls the runtime and installed_bodies.h.
#include "kit/il/read.h"

#include "kit/base/call.h"
#include "kit/il/metadata.h"

#include <cameo/info.h>
#include <cameo/names.h>
#include <stdio.h>

// Not in the scope, because a callback's failure is logged after its scope has closed.
static _Thread_local char last_error[400];

const char *cameo_il_last_error(void)
{
    return last_error;
}

cameo_hr cameo__il_set_last_error(const il_job *j, cameo_hr hr)
{
    if (cameo_succeeded(hr))
        return hr;
    cameo_scope *s = j->scope;
    const char *cause = cameo_hr_message(hr);
    if (j->blocker)
        cause = j->blocker;
    else if (j->il && !il_ok(j->il))
        cause = j->il->error;
    else if (s->failed_call && cameo_hr_equal(s->failure, hr))
        cause = s->failed_call;
    if (cause == last_error)
        return hr; // the edit is passing on the failure of a read of its own
    const char *name = cameo_token_name(s, j->module, CAMEO_TOKEN(j->method)).value;
    (void)snprintf(last_error, sizeof last_error, "the IL of %.100s [%s]",
                   *name ? name : "a method", cause);
    return cameo__track(s, cameo_raw_to_printable(last_error), hr);
}

// Gives the instructions of a body that was rewritten before the offsets that the compiler gave
// them, so that the next map still leads to the source.
static void restore_offsets(cameo_il *il, cameo_il_map_list map)
{
    uint32_t n = 0;
    for (cameo_il_instruction *i = il->first; i; i = i->next) {
        bool mapped = n < map.count && i->original_offset == map.items[n].new_offset;
        i->original_offset = mapped ? map.items[n++].old_offset : CAMEO_IL_NO_OFFSET;
    }
}

cameo_hr cameo__il_open_body(il_job *j, cameo_bytes body, cameo_il_map_list map)
{
    j->il = cameo__il_open(j->scope, j->module, j->method, body);
    if (!j->il)
        return CAMEO_E_OUTOFMEMORY;
    if (map.items)
        restore_offsets(j->il, map);
    return j->il->status;
}

static cameo_hr open_body(il_job *j, cameo_bytes body)
{
    cameo__il_lock();
    j->earlier = cameo__il_find_installed(j->module, j->method, body.data);
    cameo__il_unlock();
    return cameo__il_open_body(j, body,
                               j->earlier
                                   ? (cameo_il_map_list){j->earlier->map, j->earlier->map_count}
                                   : (cameo_il_map_list){0});
}

cameo_hr cameo__il_read_body(il_job *j)
{
    CAMEO_LET(cameo_bytes, body, cameo_get_il_function_body(j->scope, j->module, j->method));
    return open_body(j, body);
}

static cameo_il_pointer_result opened(const il_job *j, cameo_hr hr)
{
    return (cameo_il_pointer_result){cameo__il_set_last_error(j, hr),
                                     cameo_failed(hr) ? NULL : j->il};
}

cameo_il_pointer_result cameo_il_read(cameo_scope *s, cameo_module_id module,
                                      cameo_method_def method)
{
    il_job j = {.scope = s, .module = module, .method = method};
    return opened(&j, cameo__il_read_body(&j));
}

cameo_il_pointer_result cameo_il_decode(cameo_scope *s, cameo_module_id module,
                                        cameo_method_def method, cameo_bytes body)
{
    il_job j = {.scope = s, .module = module, .method = method};
    return opened(&j, open_body(&j, body));
}
