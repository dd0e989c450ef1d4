// Matches the names of a class's fields, and those of its bases. Calls the runtime through the kit.
#include "agent/heap/fields.h"

#include "agent/code/modules.h"
#include "util/prefix.h"

#include <string.h>

bool heap_fields_has_name(const char *names, const char *name)
{
    for (size_t length; *names; names += length + (names[length] != '\0')) {
        length = strcspn(names, "|/");
        if (strncmp(names, name, length) == 0 && name[length] == '\0')
            return true;
    }
    return false;
}

// The runtime gives a struct's class only by a call that may load it. Fields that each hold one
// reference keep the order of their declarations.
static bool find_in_struct(cameo_scope *s, cameo_metadata md, cameo_bytes signature,
                           const char *name, uint32_t *offset)
{
    cameo_signature_type type = cameo_signature_parse(s, signature).value.type;
    if (type.element == CAMEO_ELEMENT_TYPE_GENERICINST)
        type = *type.inner;
    if (type.element != CAMEO_ELEMENT_TYPE_VALUETYPE)
        return false;
    cameo_field_def_list fields = cameo_md_enum_fields(s, md, cameo_as_type_def(type.token)).value;
    for (size_t i = 0; i < fields.count; i++) {
        if (strcmp(cameo_md_get_field_props(s, md, fields.items[i]).value.name, name) == 0) {
            *offset += (uint32_t)(i * sizeof(uintptr_t));
            return true;
        }
    }
    return false;
}

static bool is_reference(cameo_scope *s, cameo_bytes signature)
{
    cameo_signature_type type = cameo_signature_parse(s, signature).value.type;
    if (type.element == CAMEO_ELEMENT_TYPE_GENERICINST)
        type = *type.inner;
    return type.element == CAMEO_ELEMENT_TYPE_CLASS || type.element == CAMEO_ELEMENT_TYPE_STRING ||
           type.element == CAMEO_ELEMENT_TYPE_OBJECT || type.element == CAMEO_ELEMENT_TYPE_SZARRAY;
}

bool heap_fields_find(cameo_scope *s, uintptr_t method_table, const char *names, uint32_t *offset)
{
    bool must_refer = *names == '*';
    names += must_refer;
    const char *inner = strchr(names, '/');
    cameo_mark mark = cameo_scope_mark(s);
    bool is_found = false;
    for (cameo_class_id id = {method_table}; id.value && !is_found;) {
        cameo_class_info2_result info = cameo_get_class_id_info2(s, id);
        if (cameo_failed(info.hr) || !modules_is_intact(s, info.value.module))
            break;
        cameo_metadata_result md = cameo_get_module_metadata(s, info.value.module);
        cameo_field_offset_list fields = cameo_get_class_layout(s, id).value.fields;
        for (size_t i = 0; cameo_succeeded(md.hr) && i < fields.count && !is_found; i++) {
            cameo_field_props field =
                cameo_md_get_field_props(s, md.value, fields.items[i].field).value;
            *offset = fields.items[i].offset;
            is_found = heap_fields_has_name(names, field.name) &&
                       (!must_refer || is_reference(s, field.signature)) &&
                       (!inner || find_in_struct(s, md.value, field.signature, inner + 1, offset));
        }
        id = info.value.parent;
    }
    cameo_scope_reset(s, mark);
    return is_found;
}

static uint16_t offset_in_object(cameo_scope *s, uintptr_t method_table, const char *names,
                                 uint32_t start)
{
    uint32_t offset = 0;
    bool is_found = heap_fields_find(s, method_table, names, &offset);
    return is_found && start + offset <= UINT16_MAX ? (uint16_t)(start + offset) : 0;
}

static bool is_machine_of(cameo_scope *s, uintptr_t method_table, const char *prefix)
{
    cameo_class_info info = cameo_get_class_id_info(s, (cameo_class_id){method_table}).value;
    cameo_metadata_result md = cameo_get_module_metadata(s, info.module);
    return cameo_succeeded(md.hr) &&
           str_starts_with(cameo_md_get_type_def_props(s, md.value, info.token).value.name, prefix);
}

heap_machine heap_fields_of_machine(cameo_scope *s, uintptr_t method_table, uint32_t start)
{
    heap_machine machine = {.state = offset_in_object(s, method_table, HEAP_STATE_FIELDS, start)};
    if (!machine.state)
        return machine;
    machine.builder = offset_in_object(s, method_table, "<>t__builder|$Builder", start);
    machine.promise = offset_in_object(s, method_table, "<>v__promiseOfValueOrEnd", start);
    cameo_module_id module =
        cameo_get_class_id_info(s, (cameo_class_id){method_table}).value.module;
    if (module.value == modules_find("System.Threading.Tasks.Parallel").value)
        machine.loop = offset_in_object(s, method_table, "o", start); // the lambda's parameter
    if (module.value == modules_find(HEAP_KESTREL_MODULE).value &&
        is_machine_of(s, method_table, "<ProcessRequests>"))
        machine.protocol = offset_in_object(s, method_table, "<>4__this", start);
    return machine;
}
