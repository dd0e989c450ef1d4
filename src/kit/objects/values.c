// Reads values out of objects: numbers, strings, arrays and boxes. Calls ICorProfilerInfo.
#include "kit/base/call.h"
#include "kit/objects/definitions.h"
#include "kit/objects/value_types.h"

#include <stdatomic.h>
#include <string.h>

// Packed structs leave values unaligned.
#define LOAD(type, address) (*(type *)memcpy(&(type){0}, address, sizeof(type)))

static int64_t load_integer(cameo_element_type element, const void *address)
{
    switch (element) {
    case CAMEO_ELEMENT_TYPE_I1:
        return LOAD(int8_t, address);
    case CAMEO_ELEMENT_TYPE_BOOLEAN:
    case CAMEO_ELEMENT_TYPE_U1:
        return LOAD(uint8_t, address);
    case CAMEO_ELEMENT_TYPE_I2:
        return LOAD(int16_t, address);
    case CAMEO_ELEMENT_TYPE_CHAR:
    case CAMEO_ELEMENT_TYPE_U2:
        return LOAD(uint16_t, address);
    case CAMEO_ELEMENT_TYPE_I4:
        return LOAD(int32_t, address);
    case CAMEO_ELEMENT_TYPE_U4:
        return LOAD(uint32_t, address);
    case CAMEO_ELEMENT_TYPE_I8:
    case CAMEO_ELEMENT_TYPE_U8:
        return LOAD(int64_t, address);
    case CAMEO_ELEMENT_TYPE_I:
        return LOAD(intptr_t, address);
    case CAMEO_ELEMENT_TYPE_U:
    case CAMEO_ELEMENT_TYPE_PTR:
        return (int64_t)LOAD(uintptr_t, address);
    default:
        return 0;
    }
}

static cameo_value load(cameo_value_type type, const void *address)
{
    cameo_value value = {.type = type, .address = address};
    // Another thread may be storing a reference, and half of one would be a wild pointer. They are
    // always aligned, so one load gives a whole one.
    if (type.element == CAMEO_ELEMENT_TYPE_OBJECT)
        value.object.value = *(const volatile uintptr_t *)address;
    else if (type.element == CAMEO_ELEMENT_TYPE_R4)
        value.real = LOAD(float, address);
    else if (type.element == CAMEO_ELEMENT_TYPE_R8)
        value.real = LOAD(double, address);
    else
        value.integer = load_integer(type.element, address);
    return value;
}

cameo_value cameo_field_read(cameo_field field, uintptr_t base)
{
    return load(field.type, (const void *)(base + field.offset));
}

static cameo_class_id_result class_of(cameo_scope *s, cameo_object_id object)
{
    return object.value ? cameo_get_class_from_object(s, object)
                        : (cameo_class_id_result){.hr = CAMEO_E_POINTER};
}

static cameo_hr require_string(cameo_scope *s, cameo_class_id id)
{
    // The core library never unloads, so neither does this class.
    static atomic_uintptr_t string_class;
    const uintptr_t known = string_class;
    if (known)
        return id.value == known ? CAMEO_OK : CAMEO_E_WRONG_TYPE;

    CAMEO_LET(cameo_string, name, cameo_class_name(s, id));
    if (strcmp(name, "System.String") != 0)
        return CAMEO_E_WRONG_TYPE;
    CAMEO_LET(cameo_class_info, info, cameo_get_class_id_info(s, id));
    CAMEO_LET(cameo_module_id, core, cameo__core_library(s, id));
    if (info.module.value != core.value)
        return CAMEO_E_WRONG_TYPE;
    string_class = id.value;
    return CAMEO_OK;
}

static cameo_hr read_utf16(cameo_scope *s, cameo_object_id string, cameo_utf16 *text)
{
    CAMEO_LET(cameo_class_id, id, class_of(s, string));
    CAMEO_CHECK(require_string(s, id));
    CAMEO_LET(cameo_string_layout2, layout, cameo_get_string_layout2(s));
    text->data = (const cameo_char16 *)(string.value + layout.buffer_offset);
    text->length = *(const uint32_t *)(string.value + layout.length_offset);
    return CAMEO_OK;
}

cameo_utf16_result cameo_object_read_utf16(cameo_scope *s, cameo_object_id string)
{
    const cameo_mark mark = cameo_scope_mark(s);
    cameo_utf16 text = {0};
    const cameo_hr hr = read_utf16(s, string, &text);
    cameo_scope_reset(s, mark);
    return (cameo_utf16_result){cameo__track(s, __func__, hr), text};
}

cameo_string_result cameo_object_read_string(cameo_scope *s, cameo_object_id string)
{
    const cameo_utf16_result text = cameo_object_read_utf16(s, string);
    if (cameo_failed(text.hr))
        return (cameo_string_result){cameo__track(s, __func__, text.hr), ""};
    return cameo_to_utf8(s, text.value.data, text.value.length);
}

static cameo_hr describe_elements(cameo_scope *s, cameo_object_id object, cameo_array *array)
{
    CAMEO_LET(cameo_class_id, id, class_of(s, object));
    CAMEO_LET(cameo_array_class_info, info, cameo_is_array_class(s, id));
    if (info.rank == 0)
        return CAMEO_E_WRONG_TYPE;
    CAMEO_CHECK(cameo__value_type_of_class(s, info.element_class, &array->element_type));
    const cameo_element_type element = array->element_type.element;
    array->element_size = sizeof(void *);
    if (element != CAMEO_ELEMENT_TYPE_OBJECT && element != CAMEO_ELEMENT_TYPE_PTR) {
        CAMEO_LET(cameo_class_layout, layout, cameo_get_class_layout(s, info.element_class));
        array->element_size = layout.size;
    }
    return CAMEO_OK;
}

static cameo_hr describe_shape(cameo_scope *s, cameo_object_id object, cameo_array *array)
{
    CAMEO_LET(cameo_array_object_info, info, cameo_get_array_object_info(s, object));
    array->data = info.data;
    array->lengths = info.sizes;
    array->lower_bounds = info.lower_bounds;
    array->count = 1;
    CAMEO_FOR_EACH (cameo_u32, length, info.sizes)
        array->count *= length;
    return CAMEO_OK;
}

cameo_array_result cameo_object_read_array(cameo_scope *s, cameo_object_id array)
{
    const cameo_mark mark = cameo_scope_mark(s);
    cameo_array value = {0};
    cameo_hr hr = describe_elements(s, array, &value);
    cameo_scope_reset(s, mark);
    if (cameo_succeeded(hr))
        hr = describe_shape(s, array, &value);
    if (cameo_failed(hr))
        return (cameo_array_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_array_result){CAMEO_OK, value};
}

cameo_value_result cameo_array_read_element(const cameo_array *array, size_t index)
{
    if (index >= array->count)
        return (cameo_value_result){.hr = CAMEO_E_INVALIDARG};
    const char *address = (const char *)array->data + index * array->element_size;
    return (cameo_value_result){CAMEO_OK, load(array->element_type, address)};
}

static cameo_hr read_box(cameo_scope *s, cameo_object_id box, cameo_value *value)
{
    CAMEO_LET(cameo_class_id, id, class_of(s, box));
    cameo_value_type type = {0};
    CAMEO_CHECK(cameo__value_type_of_class(s, id, &type));
    if (type.element == CAMEO_ELEMENT_TYPE_OBJECT)
        return CAMEO_E_WRONG_TYPE;
    CAMEO_LET(cameo_u32, offset, cameo_get_box_class_layout(s, id));
    *value = load(type, (const void *)(box.value + offset));
    return CAMEO_OK;
}

cameo_value_result cameo_object_read_box(cameo_scope *s, cameo_object_id box)
{
    const cameo_mark mark = cameo_scope_mark(s);
    cameo_value value = {0};
    const cameo_hr hr = read_box(s, box, &value);
    cameo_scope_reset(s, mark);
    return (cameo_value_result){cameo__track(s, __func__, hr), value};
}
