// Finds fields by name and follows paths of them. Calls ICorProfilerInfo and the metadata API.
#include "kit/base/call.h"
#include "kit/objects/value_types.h"

#include <string.h>

// Looks among the instance fields that this class itself declares.
static cameo_hr find_declared(cameo_scope *s, cameo_class_id id, const cameo_class_info2 *info,
                              const char *name, cameo_field *field)
{
    CAMEO_LET(cameo_metadata, md, cameo_get_module_metadata(s, info->module));
    const cameo_field_def_result token =
        cameo_md_find_field(s, md, info->token, name, (cameo_bytes){0});
    if (cameo_hr_equal(token.hr, CAMEO_E_RECORD_NOTFOUND))
        return CAMEO_E_MISSINGFIELD;
    CAMEO_CHECK(token.hr);

    CAMEO_LET(cameo_class_layout, layout, cameo_get_class_layout(s, id));
    CAMEO_FOR_EACH (cameo_field_offset, place, layout.fields) {
        if (place.field.value == token.value.value) {
            CAMEO_LET(cameo_field_props, props, cameo_md_get_field_props(s, md, place.field));
            field->offset = place.offset;
            return cameo__value_type_of_field(s, id, props.signature, &field->type);
        }
    }
    return CAMEO_E_MISSINGFIELD;
}

static cameo_hr find_field(cameo_scope *s, cameo_class_id id, const char *name, cameo_field *field)
{
    const char *backing = NULL;
    do {
        CAMEO_LET(cameo_class_info2, info, cameo_get_class_id_info2(s, id));
        cameo_hr hr = find_declared(s, id, &info, name, field);
        if (cameo_hr_equal(hr, CAMEO_E_MISSINGFIELD)) {
            if (!backing) {
                CAMEO_LET(cameo_string, made, cameo_text_format(s, "<%s>k__BackingField", name));
                backing = made;
            }
            hr = find_declared(s, id, &info, backing, field);
        }
        if (!cameo_hr_equal(hr, CAMEO_E_MISSINGFIELD))
            return hr;
        id = info.parent;
    } while (id.value);
    return CAMEO_E_MISSINGFIELD;
}

cameo_field_result cameo_class_find_field(cameo_scope *s, cameo_class_id class_id, const char *name)
{
    const cameo_mark mark = cameo_scope_mark(s);
    cameo_field field = {0};
    cameo_hr hr = name ? find_field(s, class_id, name, &field) : CAMEO_E_POINTER;
    cameo_scope_reset(s, mark);
    if (cameo_hr_equal(hr, CAMEO_E_CLASSID_IS_ARRAY))
        hr = CAMEO_E_WRONG_TYPE;
    if (cameo_failed(hr))
        return (cameo_field_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_field_result){CAMEO_OK, field};
}

// Replaces a struct or a reference with one of its fields.
static cameo_hr step(cameo_scope *s, cameo_value *value, const char *name)
{
    cameo_class_id id = value->type.class_id;
    uintptr_t base = (uintptr_t)value->address;
    if (value->type.element == CAMEO_ELEMENT_TYPE_OBJECT) {
        if (!value->object.value)
            return CAMEO_E_POINTER;
        CAMEO_LET(cameo_class_id, actual, cameo_get_class_from_object(s, value->object));
        id = actual;
        // A boxed struct's offsets count from inside the box. Any other class gives zero here.
        base = value->object.value + cameo_get_box_class_layout(s, id).value;
    } else if (value->type.element != CAMEO_ELEMENT_TYPE_VALUETYPE) {
        return CAMEO_E_WRONG_TYPE;
    }
    CAMEO_LET(cameo_field, field, cameo_class_find_field(s, id, name));
    *value = cameo_field_read(field, base);
    return CAMEO_OK;
}

static cameo_hr follow(cameo_scope *s, cameo_value *value, const char *path)
{
    const size_t size = strlen(path) + 1;
    char *name = cameo_scope_alloc(s, size);
    if (!name)
        return CAMEO_E_OUTOFMEMORY;
    memcpy(name, path, size);
    for (char *dot; (dot = strchr(name, '.')); name = dot + 1) {
        *dot = '\0';
        CAMEO_CHECK(step(s, value, name));
    }
    return step(s, value, name);
}

static cameo_value_result read_path(cameo_scope *s, const char *call, cameo_value value,
                                    const char *path)
{
    const cameo_mark mark = cameo_scope_mark(s);
    const cameo_hr hr = path ? follow(s, &value, path) : CAMEO_E_POINTER;
    cameo_scope_reset(s, mark);
    if (cameo_failed(hr))
        return (cameo_value_result){.hr = cameo__track(s, call, hr)};
    return (cameo_value_result){CAMEO_OK, value};
}

cameo_value_result cameo_value_read_field(cameo_scope *s, cameo_value value, const char *path)
{
    return read_path(s, __func__, value, path);
}

cameo_value_result cameo_object_read_field(cameo_scope *s, cameo_object_id object, const char *path)
{
    const cameo_value reference = {.type.element = CAMEO_ELEMENT_TYPE_OBJECT, .object = object};
    return read_path(s, __func__, reference, path);
}
