// Reads HostingEventSource.Log, a static field.
#include "agent/requests/hosting_events.h"

#include "agent/code/type_lookup.h"
#include "agent/heap/learn.h"
#include "agent/requests/reader.h"
#include "agent/unwind/memory.h"

static cameo_hr find_log(cameo_scope *s, const type_lookup *type, cameo_class_id id, uintptr_t *log)
{
    CAMEO_LET(cameo_metadata, md, cameo_get_module_metadata(s, type->module));
    CAMEO_LET(cameo_field_def_list, fields,
              cameo_md_enum_fields_with_name(s, md, type->token, "Log"));
    CAMEO_LET(cameo_module_info, module, cameo_get_module_info(s, type->module));
    CAMEO_LET(cameo_assembly_info, assembly, cameo_get_assembly_info(s, module.assembly));
    if (!fields.count)
        return CAMEO_E_FAIL;
    void *field =
        CAMEO_TRY(cameo_get_app_domain_static_address(s, id, fields.items[0], assembly.app_domain));
    return memory_read_by_kernel((uintptr_t)field, log, sizeof *log) ? CAMEO_OK : CAMEO_E_FAIL;
}

hosting_state hosting_events_state(cameo_scope *s)
{
    type_lookup type = {0};
    if (!type_lookup_resolve(s, &type, HEAP_HOSTING_MODULE,
                             HEAP_HOSTING_MODULE ".HostingEventSource"))
        return HOSTING_ABSENT;
    cameo_class_id id = type_lookup_class(s, &type);
    uintptr_t log = 0;
    if (!id.value || !heap_learn_class(s, id.value, &(heap_class){0}) ||
        cameo_failed(find_log(s, &type, id, &log)))
        return HOSTING_ABSENT;
    object_fields source = reader_expect(&(object_reader){0}, log, HEAP_EVENT_SOURCE);
    return (uint8_t)source.at[0] ? HOSTING_EVENTS_ON : HOSTING_EVENTS_OFF;
}
