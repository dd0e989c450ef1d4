// Reads the `objects` program's Subject in a hook and in callbacks where the runtime looks up no
// class: by name, and through fields that were found when the class was loaded.
#include <cameo.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static cameo_class_id subject_class;
static cameo_field span, maybe, node;

static cameo_hr on_class(cameo_scope *s, cameo_class_id id, cameo_hr status)
{
    if (cameo_failed(status) || strcmp(cameo_class_name(s, id).value, "Subject") != 0)
        return CAMEO_OK;
    span = CAMEO_TRY(cameo_class_find_field(s, id, "Span"));
    maybe = CAMEO_TRY(cameo_class_find_field(s, id, "Maybe"));
    node = CAMEO_TRY(cameo_class_find_field(s, id, "Node"));
    subject_class = id;
    return CAMEO_OK;
}

// Lists the fields that cannot be found by name here.
static cameo_hr print_refused(cameo_scope *s, const char *where)
{
    static const char *const names[] = {"I4",   "Text", "Colour", "Day",
                                        "Item", "Span", "Maybe",  "Node"};
    printf("%s refuses:", where);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const cameo_hr hr = cameo_class_find_field(s, subject_class, names[i]).hr;
        if (cameo_hr_equal(hr, CAMEO_E_UNSUPPORTED_CALL_SEQUENCE))
            printf(" %s", names[i]);
        else
            CAMEO_CHECK(hr);
    }
    printf("\n");
    fflush(stdout);
    return CAMEO_OK;
}

static cameo_hr print_subject(cameo_scope *s, const char *where, uintptr_t subject)
{
    printf("%s reads: %" PRId64 " %" PRId64 " %" PRId64 "\n", where,
           CAMEO_TRY(cameo_value_read_field(s, cameo_field_read(span, subject), "_ticks")).integer,
           CAMEO_TRY(cameo_value_read_field(s, cameo_field_read(maybe, subject), "value")).integer,
           cameo_field_read(node, subject).integer);
    return print_refused(s, where);
}

static cameo_hr choose(cameo_scope *s, cameo_function_id function, bool *hook, void **data)
{
    (void)data;
    *hook = strstr(CAMEO_TRY(cameo_function_name(s, function)), "(string, Subject)") != NULL;
    return *hook ? print_refused(s, "choose") : CAMEO_OK;
}

static cameo_hr enter(cameo_scope *s, cameo_function_id function, void *data, cameo_elt_info call)
{
    (void)data;
    cameo_enter_info info = CAMEO_TRY(cameo_get_function_enter3_info(s, function, call));
    return print_subject(s, "hook", *(const uintptr_t *)info.arguments.items[2].start);
}

static cameo_hr on_thrown(cameo_scope *s, cameo_object_id exception)
{
    (void)exception;
    return print_refused(s, "thrown");
}

static cameo_hr on_unwinding(cameo_scope *s, cameo_function_id function)
{
    (void)function;
    return print_refused(s, "unwinding");
}

static cameo_hr on_catcher(cameo_scope *s, cameo_function_id function, cameo_object_id exception)
{
    (void)function;
    const cameo_value subject = CAMEO_TRY(cameo_object_read_field(s, exception, "Subject"));
    return print_subject(s, "catcher", subject.object.value);
}

static cameo_hr on_live_object(cameo_scope *s, cameo_object_id object, cameo_class_id id,
                               uint32_t count, const cameo_object_id *references)
{
    (void)count, (void)references;
    return id.value == subject_class.value ? print_subject(s, "collection", object.value)
                                           : CAMEO_OK;
}

static cameo_hr on_initialize(cameo_scope *s)
{
    CAMEO_CHECK(cameo_event_mask_add(s, CAMEO_DISABLE_INLINING, 0));
    return cameo_hooks_install(s, &(cameo_hooks){.choose = choose, .enter_with_info = enter});
}

CAMEO_PROFILER("5a90c3e7-18d4-4b62-8f35-d2e61b7a4c0a", .initialize = on_initialize,
               .class_load_finished = on_class, .exception_thrown = on_thrown,
               .exception_unwind_function_enter = on_unwinding,
               .exception_catcher_enter = on_catcher, .object_references = on_live_object);
