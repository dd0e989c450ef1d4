// Records each copy of a method as it comes into use, and refuses those of a method that is
// changed. Calls the runtime and method_flags.h.
#include "kit/il/copies.h"

#include "kit/host/event_mask.h"
#include "kit/il/method_flags.h"

#include <cameo/info.h>
#include <cameo/metadata.h>
#include <cameo/raw.h>

enum {
    CHANGED = IL_EDITED | IL_REJIT_REQUESTED
};

cameo_module_method cameo__il_method_of(cameo_function_id function)
{
    cameo_module_method found = {0};
    const cameo_hr hr = cameo_raw_get_function_info(function, NULL, &found.module, &found.method);
    return cameo_failed(hr) || cameo_token_is_nil(CAMEO_TOKEN(found.method))
               ? (cameo_module_method){0}
               : found;
}

static cameo_module_method_list_result with_flags(cameo_scope *s, unsigned flags, bool modules)
{
    cameo__il_lock();
    const cameo_module_method_list_result found = cameo__il_with_flags(s, flags, modules);
    cameo__il_unlock();
    return found;
}

// Refuses the precompiled code of a method, or of a whole module. False if some of it has run.
static bool refuse(cameo_module_id module, cameo_method_def method)
{
    cameo__il_lock();
    const bool is_refused = !(cameo__il_flags(module, method) & IL_RAN_PRECOMPILED) &&
                            cameo__il_add_flags(module, method, IL_PRECOMPILED_IS_STALE);
    cameo__il_unlock();
    return is_refused;
}

// Where the runtime cannot list the inliners, as after an attach, any method of the inlinee's own
// module may be one. Other modules can hold a copy only if they were compiled together with it.
static bool refuse_inliners(cameo_scope *s, cameo_module_id holder, cameo_module_method inlinee)
{
    const cameo_mark mark = cameo_scope_mark(s);
    const cameo_inliners_result inliners = cameo_enum_ngen_module_methods_inlining_this_method(
        s, holder, inlinee.module, inlinee.method);
    bool all = true;
    if (cameo_failed(inliners.hr) && holder.value == inlinee.module.value)
        all = refuse(holder, IL_WHOLE_MODULE);
    CAMEO_FOR_EACH (cameo_module_method, inliner, inliners.value.methods)
        all &= refuse(inliner.module, inliner.method);
    cameo_scope_reset(s, mark);
    return all;
}

static bool has_attribute(const il_job *j, cameo_metadata md, const char *name)
{
    return cameo_hr_equal(
        cameo_md_get_custom_attribute_by_name(j->scope, md, CAMEO_TOKEN(j->method), name).hr,
        CAMEO_OK);
}

cameo_hr cameo__il_refuse_precompiled_copies(il_job *j)
{
    CAMEO_LET(cameo_metadata, md, cameo_get_module_metadata(j->scope, j->module));
    CAMEO_LET(cameo_module_method_list, holders, with_flags(j->scope, IL_MODULE_PRECOMPILED, true));
    if (has_attribute(j, md, "System.Runtime.CompilerServices.IntrinsicAttribute"))
        j->blocker = "it is an intrinsic, which the JIT may expand without its IL";
    else if (holders.count &&
             has_attribute(j, md, "System.Runtime.Versioning.NonVersionableAttribute"))
        j->blocker = "any precompiled code may hold a copy: set CAMEO_DISABLE_ALL_NGEN_IMAGES";
    for (size_t i = 0; i < holders.count && !j->blocker; i++) {
        if (!refuse_inliners(j->scope, holders.items[i].module,
                             (cameo_module_method){j->module, j->method}))
            j->blocker = "precompiled code that holds a copy is in use: rewrite it as its module "
                         "loads, or use ReJIT";
    }
    return CAMEO_OK;
}

const char *cameo__il_own_blocker(cameo_module_id module, cameo_method_def method)
{
    const unsigned flags = cameo__il_flags(module, method);
    const unsigned whole = cameo__il_flags(module, IL_WHOLE_MODULE);
    if ((whole & IL_MODULE_PRECOMPILED) && !cameo__has_own_flags(CAMEO_MONITOR_CACHE_SEARCHES))
        return "its module is precompiled, and after an attach that code cannot be refused: "
               "use ReJIT";
    if (!(whole & IL_MODULE_TRACKED))
        return "its module was loaded before the profiler, so it may have code: use ReJIT";
    if (flags & (IL_JITTED | IL_RAN_PRECOMPILED))
        return "it has code already: rewrite it as its module loads, or use ReJIT";
    if (flags & IL_INLINED)
        return "it has been inlined already: refuse that in jit_inlining, or use ReJIT";
    return NULL;
}

static cameo_hr refuse_copies_in(cameo_scope *s, cameo_module_id holder)
{
    CAMEO_LET(cameo_module_method_list, changed, with_flags(s, CHANGED, false));
    CAMEO_FOR_EACH (cameo_module_method, inlinee, changed) {
        // A module that is not precompiled was compiled with no other, and may be unloading.
        cameo__il_lock();
        const unsigned flags = cameo__il_flags(inlinee.module, IL_WHOLE_MODULE);
        cameo__il_unlock();
        if ((flags & IL_MODULE_PRECOMPILED) && !refuse_inliners(s, holder, inlinee))
            return CAMEO_E_OUTOFMEMORY;
    }
    return CAMEO_OK;
}

void cameo__il_module_loaded(cameo_module_id module)
{
    const bool is_precompiled = cameo__is_precompiled(module);
    const bool is_tracked = cameo__has_own_flags(
        CAMEO_MONITOR_JIT_COMPILATION | (is_precompiled ? CAMEO_MONITOR_CACHE_SEARCHES : 0));
    cameo__il_lock();
    cameo__il_add_flags(module, IL_WHOLE_MODULE,
                        (is_tracked ? IL_MODULE_TRACKED : 0) |
                            (is_precompiled ? IL_MODULE_PRECOMPILED : 0));
    cameo__il_unlock();
    cameo_scope s;
    cameo_scope_open(&s);
    if (is_precompiled && cameo_failed(refuse_copies_in(&s, module)))
        refuse(module, IL_WHOLE_MODULE);
    cameo_scope_close(&s);
}

void cameo__il_module_unloading(cameo_module_id module)
{
    cameo__il_lock();
    cameo__il_clear_module(module);
    cameo__il_unlock();
}

bool cameo__il_allows_inlining(const cameo__instance *self, cameo_function_id callee)
{
    const cameo_module_method it = cameo__il_method_of(callee);
    if (!it.module.value)
        return true;
    cameo__il_lock();
    const unsigned flags = cameo__il_flags(it.module, it.method);
    const unsigned module = cameo__il_flags(it.module, IL_WHOLE_MODULE);
    // A profiler that chooses at the first JIT has not yet been asked about this method.
    const bool is_undecided = self->profiler.jit_compilation_started &&
                              !self->profiler.jit_inlining && !(flags & IL_JITTED) &&
                              (module & IL_MODULE_TRACKED) && !(module & IL_MODULE_PRECOMPILED);
    const bool allowed = !(flags & CHANGED) && !is_undecided;
    if (allowed)
        cameo__il_add_flags(it.module, it.method, IL_INLINED);
    cameo__il_unlock();
    return allowed;
}

bool cameo__il_allows_precompiled(cameo_function_id function)
{
    const cameo_module_method it = cameo__il_method_of(function);
    cameo__il_lock();
    const unsigned flags =
        cameo__il_flags(it.module, it.method) | cameo__il_flags(it.module, IL_WHOLE_MODULE);
    cameo__il_unlock();
    return !(flags & (IL_EDITED | IL_PRECOMPILED_IS_STALE));
}

void cameo__il_precompiled_found(cameo_function_id function)
{
    const cameo_module_method it = cameo__il_method_of(function);
    if (!it.module.value)
        return;
    cameo__il_lock();
    cameo__il_add_flags(it.module, it.method, IL_RAN_PRECOMPILED);
    cameo__il_add_flags(it.module, IL_WHOLE_MODULE, IL_RAN_PRECOMPILED);
    cameo__il_unlock();
}
