// Writes a type's record, and one for each field in it that can hold a reference.
#include "agent/snapshot/types.h"

#include "agent/code/modules.h"
#include "agent/heap/method_table.h"
#include "agent/snapshot/delegates.h"
#include "agent/unwind/memory.h"

#include <string.h>

enum {
    MAX_FIELDS = 4096, // of one type, counting those inside its structs
    MAX_STRUCT_DEPTH = 16,
};

typedef struct {
    cameo_scope *scope;
    recording_writer *writer;
    uint32_t type, fields_left;
} field_writer;

const char *types_name_class(cameo_scope *s, cameo_class_id id)
{
    const char *name = modules_can_name_class(s, id) ? cameo_class_name(s, id).value : "";
    return *name ? name : NULL;
}

const char *types_name_field(cameo_scope *s, cameo_class_id id, cameo_field_def field)
{
    cameo_module_id module = cameo_get_class_id_info(s, id).value.module;
    if (!module.value || !modules_is_intact(s, module))
        return NULL;
    cameo_metadata_result md = cameo_get_module_metadata(s, module);
    const char *name =
        cameo_succeeded(md.hr) ? cameo_md_get_field_props(s, md.value, field).value.name : "";
    return *name ? name : NULL;
}

const char *types_name_method(cameo_scope *s, cameo_function_id method)
{
    if (!method.value || cameo_is_function_dynamic(s, method).value || !modules_can_name(s, method))
        return NULL;
    const char *name = cameo_function_name(s, method).value;
    return *name ? name : NULL;
}

// `start` is where the class's offsets count from. `path` is NULL outside any struct.
static void write_fields(field_writer *w, cameo_class_id id, uint32_t start, const char *path,
                         int depth)
{
    cameo_scope *s = w->scope;
    CAMEO_FOR_EACH (cameo_field_offset, place, cameo_get_class_layout(s, id).value.fields) {
        if (!w->fields_left)
            return;
        w->fields_left--;
        cameo_mark mark = cameo_scope_mark(s);
        const char *name = types_name_field(s, id, place.field);
        cameo_field_result field =
            name ? cameo_class_find_field(s, id, name) : (cameo_field_result){.hr = CAMEO_E_FAIL};
        if (name && path)
            name = cameo_text_format(s, "%s.%s", path, name).value;
        uint32_t offset = start + place.offset;
        if (cameo_succeeded(field.hr) && field.value.type.element == CAMEO_ELEMENT_TYPE_OBJECT)
            recording_write(w->writer, &(recording_heap_field){w->type, offset, name});
        else if (field.value.type.class_id.value && depth < MAX_STRUCT_DEPTH)
            write_fields(w, field.value.type.class_id, offset, name, depth + 1);
        cameo_scope_reset(s, mark);
    }
}

static const char *name_module(cameo_scope *s, cameo_class_id id)
{
    for (cameo_array_class_info array; (array = cameo_is_array_class(s, id).value).rank;)
        if (!(id = array.element_class).value)
            return NULL;
    cameo_module_id module = cameo_get_class_id_info(s, id).value.module;
    const char *path = module.value ? cameo_get_module_info(s, module).value.name : "";
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void types_write(cameo_scope *s, recording_writer *writer, const snapshot_type *type, uint32_t id)
{
    cameo_mark mark = cameo_scope_mark(s);
    cameo_class_id class_id = type->class_id;
    const char *name = types_name_class(s, class_id);
    recording_heap_type record = {
        .id = id,
        .name = name ? name : "[unknown]",
        .module = name_module(s, class_id),
        .method = types_name_method(s, delegates_find_method(s, type->code)),
    };
    cameo_array_class_info array = cameo_is_array_class(s, class_id).value;
    uint16_t element_size = 0; // with which the runtime's MethodTable begins
    if (array.rank && memory_read(class_id.value, &element_size, sizeof element_size)) {
        record.first_element = (uint32_t)method_table_instance_size(class_id.value);
        record.element_size = element_size;
    }
    recording_write(writer, &record);

    field_writer w = {s, writer, id, type->has_references ? MAX_FIELDS : 0};
    if (type->is_collectible && !array.rank)
        recording_write(writer, &(recording_heap_field){id, 0, "[its type's assembly]"});
    if (array.element_type == CAMEO_ELEMENT_TYPE_VALUETYPE && array.element_class.value)
        write_fields(&w, array.element_class, 0, NULL, 0);
    for (uint32_t start = array.rank ? 0 : cameo_get_box_class_layout(s, class_id).value;
         !array.rank && class_id.value;
         class_id = cameo_get_class_id_info2(s, class_id).value.parent)
        write_fields(&w, class_id, start, NULL, 0);
    cameo_scope_reset(s, mark);
}
