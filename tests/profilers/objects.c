// For each exception of the `objects` program, prints the value that its message is a path to.
// It also reads the program's Subject during a collection, through fields found beforehand.
#include <cameo.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static _Thread_local bool reading;
static _Atomic int classes_loaded;

static cameo_class_id subject_class;
static cameo_field segment, segment_end;
static char seen_in_collection[64];

static cameo_hr print_value(cameo_scope *s, cameo_value value);

static cameo_hr print_array(cameo_scope *s, cameo_array array)
{
    for (size_t i = 0; i < array.lengths.count; i++)
        printf("%d+%u ", array.lower_bounds.items[i], array.lengths.items[i]);
    printf("[");
    cameo_value_result element;
    for (size_t i = 0; cameo_succeeded((element = cameo_array_read_element(&array, i)).hr); i++) {
        printf("%s", i ? " " : "");
        CAMEO_CHECK(print_value(s, element.value));
    }
    printf("]");
    return CAMEO_OK;
}

// Tries every kind in turn, so each reader meets the kinds that it must refuse.
static cameo_hr print_object(cameo_scope *s, cameo_object_id object)
{
    const cameo_string_result text = cameo_object_read_string(s, object);
    const cameo_array_result array = cameo_object_read_array(s, object);
    const cameo_value_result box = cameo_object_read_box(s, object);
    const cameo_hr refusal = object.value ? CAMEO_E_WRONG_TYPE : CAMEO_E_POINTER;
    const int refusals = cameo_hr_equal(text.hr, refusal) + cameo_hr_equal(array.hr, refusal) +
                         cameo_hr_equal(box.hr, refusal);
    if (refusals != (object.value ? 2 : 3))
        return CAMEO_E_UNEXPECTED;
    if (cameo_succeeded(array.hr))
        return print_array(s, array.value);
    if (cameo_succeeded(box.hr)) {
        printf("box ");
        return print_value(s, box.value);
    }
    if (cameo_succeeded(text.hr))
        printf("\"%s\"/%zu", text.value, CAMEO_TRY(cameo_object_read_utf16(s, object)).length);
    else
        printf("null");
    return CAMEO_OK;
}

static cameo_hr print_value(cameo_scope *s, cameo_value value)
{
    switch (value.type.element) {
    case CAMEO_ELEMENT_TYPE_OBJECT:
        return print_object(s, value.object);
    case CAMEO_ELEMENT_TYPE_VALUETYPE:
        printf("%s(X=%" PRId64 ")", CAMEO_TRY(cameo_class_name(s, value.type.class_id)),
               CAMEO_TRY(cameo_value_read_field(s, value, "X")).integer);
        break;
    case CAMEO_ELEMENT_TYPE_R4:
    case CAMEO_ELEMENT_TYPE_R8:
        printf("%g", value.real);
        break;
    case CAMEO_ELEMENT_TYPE_U8:
        printf("%" PRIu64, (uint64_t)value.integer);
        break;
    default:
        printf("%" PRId64, value.integer);
    }
    return CAMEO_OK;
}

static cameo_hr probe(cameo_scope *s, cameo_object_id exception)
{
    const cameo_value message = CAMEO_TRY(cameo_object_read_field(s, exception, "_message"));
    const char *path = CAMEO_TRY(cameo_object_read_string(s, message.object));
    const cameo_object_id subject =
        CAMEO_TRY(cameo_object_read_field(s, exception, "Subject")).object;
    subject_class = CAMEO_TRY(cameo_get_class_from_object(s, subject));
    segment = CAMEO_TRY(cameo_class_find_field(s, subject_class, "Segment"));
    segment_end = CAMEO_TRY(cameo_class_find_field(s, segment.type.class_id, "To"));

    printf("%s = ", path);
    const cameo_value_result value = cameo_object_read_field(s, subject, path);
    const cameo_hr hr = cameo_failed(value.hr) ? value.hr : print_value(s, value.value);
    printf("%s\n", cameo_failed(hr) ? cameo_hr_name(hr) : "");
    return CAMEO_OK;
}

static cameo_hr on_exception(cameo_scope *s, cameo_object_id exception)
{
    reading = true;
    const cameo_hr hr = probe(s, exception);
    reading = false;
    return hr;
}

static cameo_hr on_class_loading(cameo_scope *s, cameo_class_id id)
{
    (void)s, (void)id;
    classes_loaded += reading;
    return CAMEO_OK;
}

static cameo_hr on_live_object(cameo_scope *s, cameo_object_id object, cameo_class_id id,
                               uint32_t count, const cameo_object_id *references)
{
    (void)count, (void)references;
    if (id.value != subject_class.value)
        return CAMEO_OK;
    const cameo_value text = CAMEO_TRY(cameo_object_read_field(s, object, "Text"));
    const cameo_value whole = cameo_field_read(segment, object.value);
    const cameo_value end = cameo_field_read(segment_end, (uintptr_t)whole.address);
    snprintf(seen_in_collection, sizeof seen_in_collection, "%s %" PRId64,
             CAMEO_TRY(cameo_object_read_string(s, text.object)),
             CAMEO_TRY(cameo_value_read_field(s, end, "X")).integer);
    return CAMEO_OK;
}

static cameo_hr on_shutdown(cameo_scope *s)
{
    (void)s;
    printf("classes loaded while reading = %d\n", classes_loaded);
    printf("during a collection = %s\n", seen_in_collection);
    return CAMEO_OK;
}

CAMEO_PROFILER("5a90c3e7-18d4-4b62-8f35-d2e61b7a4c09", .exception_thrown = on_exception,
               .class_load_started = on_class_loading, .object_references = on_live_object,
               .shutdown = on_shutdown);
