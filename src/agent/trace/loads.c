// Assemblies, modules, classes and compiled methods. Calls the kit and log.h.
#include "agent/base/os.h"
#include "agent/trace/events.h"
#include "agent/trace/log.h"

#include <stdatomic.h>

enum {
    LISTING_TIMEOUT_MS = 5000
};

static atomic_bool is_listing;

static const char *assembly_name(cameo_scope *s, cameo_assembly_id id)
{
    cameo_assembly_info_result info = cameo_get_assembly_info(s, id);
    return trace_name_or_unknown(info.hr, info.value.name);
}

static const char *module_name(cameo_scope *s, cameo_module_id id)
{
    cameo_module_info_result info = cameo_get_module_info(s, id);
    return trace_name_or_unknown(info.hr, info.value.name);
}

static cameo_hr write_event(trace_facts facts, const char *name)
{
    trace_log_write((trace_event){facts, .name = name});
    return CAMEO_OK;
}

static cameo_hr begin(cameo_scope *s, trace_kind kind, uintptr_t id)
{
    (void)s;
    trace_log_begin(kind, id);
    return CAMEO_OK;
}

/// Call it before looking up the name, which is no part of the duration.
static trace_facts end(trace_kind kind, uintptr_t id, cameo_hr status)
{
    return (trace_facts){.kind = kind,
                         .action = kind == TRACE_JIT ? TRACE_COMPILE : TRACE_LOAD,
                         .duration_ns = trace_log_end(kind, id),
                         .failure = cameo_failed(status) ? status.code : 0};
}

/// Keeps what is about to unload alive while trace_list_present may hold its id.
static void wait_for_listing(void)
{
    for (int waited = 0; is_listing && waited < LISTING_TIMEOUT_MS; waited++)
        os_sleep(OS_MILLISECOND);
}

cameo_hr trace_assembly_loading(cameo_scope *s, cameo_assembly_id id)
{
    return begin(s, TRACE_ASSEMBLY, id.value);
}

// What failed to load may be half built, so the runtime is asked nothing about it.
cameo_hr trace_assembly_loaded(cameo_scope *s, cameo_assembly_id id, cameo_hr status)
{
    trace_facts facts = end(TRACE_ASSEMBLY, id.value, status);
    return write_event(facts, cameo_failed(status) ? TRACE_UNKNOWN : assembly_name(s, id));
}

cameo_hr trace_assembly_unloading(cameo_scope *s, cameo_assembly_id id)
{
    wait_for_listing();
    return write_event((trace_facts){.kind = TRACE_ASSEMBLY, .action = TRACE_UNLOAD},
                       assembly_name(s, id));
}

cameo_hr trace_module_loading(cameo_scope *s, cameo_module_id id)
{
    return begin(s, TRACE_MODULE, id.value);
}

cameo_hr trace_module_loaded(cameo_scope *s, cameo_module_id id, cameo_hr status)
{
    trace_facts facts = end(TRACE_MODULE, id.value, status);
    return write_event(facts, cameo_failed(status) ? TRACE_UNKNOWN : module_name(s, id));
}

cameo_hr trace_module_unloading(cameo_scope *s, cameo_module_id id)
{
    wait_for_listing();
    return write_event((trace_facts){.kind = TRACE_MODULE, .action = TRACE_UNLOAD},
                       module_name(s, id));
}

// The runtime reports a class's start and finish together, after the work: there is no duration.
cameo_hr trace_class_loaded(cameo_scope *s, cameo_class_id id, cameo_hr status)
{
    trace_facts facts = end(TRACE_CLASS, id.value, status);
    if (cameo_failed(status))
        return write_event(facts, TRACE_UNKNOWN);
    cameo_string_result name = cameo_class_name(s, id);
    return write_event(facts, trace_name_or_unknown(name.hr, name.value));
}

cameo_hr trace_compiling(cameo_scope *s, cameo_function_id id, bool safe_to_block)
{
    (void)safe_to_block;
    return begin(s, TRACE_JIT, id.value);
}

cameo_hr trace_compiling_dynamic(cameo_scope *s, cameo_function_id id, bool safe_to_block,
                                 cameo_bytes il)
{
    (void)il;
    return trace_compiling(s, id, safe_to_block);
}

cameo_hr trace_compiled(cameo_scope *s, cameo_function_id id, cameo_hr status, bool safe_to_block)
{
    (void)safe_to_block;
    trace_facts facts = end(TRACE_JIT, id.value, status);
    cameo_string_result name = cameo_function_name(s, id);
    return write_event(facts, trace_name_or_unknown(name.hr, name.value));
}

static cameo_hr list_present(cameo_scope *s)
{
    cameo_module_id_list modules = CAMEO_TRY(cameo_enum_modules(s));
    for (size_t i = 0; i < modules.count; i++) {
        cameo_module_info_result module = cameo_get_module_info(s, modules.items[i]);
        if (cameo_failed(module.hr))
            continue;
        write_event((trace_facts){.kind = TRACE_ASSEMBLY, .action = TRACE_PRESENT},
                    assembly_name(s, module.value.assembly));
        write_event((trace_facts){.kind = TRACE_MODULE, .action = TRACE_PRESENT},
                    module.value.name);
    }
    return CAMEO_OK;
}

cameo_hr trace_list_present(cameo_scope *s)
{
    if (!trace_log_wants_kind(TRACE_ASSEMBLY) && !trace_log_wants_kind(TRACE_MODULE))
        return CAMEO_OK;
    is_listing = true;
    cameo_hr hr = list_present(s);
    is_listing = false;
    return hr;
}
