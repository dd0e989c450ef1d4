// Exceptions: the type, the message and the method that threw. Calls the kit and log.h.
#include "agent/base/payload.h"
#include "agent/trace/events.h"
#include "agent/trace/log.h"
#include "util/prefix.h"

#include <string.h>

static cameo_string_result type_of(cameo_scope *s, cameo_object_id exception)
{
    cameo_class_id_result type = cameo_get_class_from_object(s, exception);
    return cameo_failed(type.hr) ? (cameo_string_result){type.hr, ""}
                                 : cameo_class_name(s, type.value);
}

/// The field, not the property: that would run the program's code.
static const char *message_of(cameo_scope *s, cameo_object_id exception)
{
    return cameo_object_read_string(s,
                                    cameo_object_read_field(s, exception, "_message").value.object)
        .value;
}

/// The runtime's own frames, which throw on behalf of their callers.
static bool is_throw_helper(const char *method)
{
    static const char *const prefixes[] = {"System.Runtime.EH.",
                                           "System.ThrowHelper.",
                                           "System.Runtime.ExceptionServices.",
                                           "System.Runtime.CompilerServices.TaskAwaiter",
                                           "Internal.Runtime.CompilerHelpers.ThrowHelpers.",
                                           NULL};
    return str_starts_with_any(method, prefixes);
}

static const char *thrower(cameo_scope *s)
{
    cameo_stack stack = cameo_stack_walk_current(s).value;
    for (size_t i = 0; i < stack.frames.count; i++) {
        const char *method = cameo_function_name(s, stack.frames.items[i].function).value;
        if (!is_throw_helper(method))
            return method;
    }
    return "";
}

static void log_throw(cameo_scope *s, const char *type, const char *message)
{
    trace_log_write((trace_event){{.kind = TRACE_EXCEPTION, .action = TRACE_THROW},
                                  .name = type,
                                  .message = message,
                                  .method = thrower(s)});
}

cameo_hr trace_exception_thrown(cameo_scope *s, cameo_object_id exception)
{
    cameo_string_result type = type_of(s, exception);
    const char *name = trace_name_or_unknown(type.hr, type.value);
    if (trace_log_wants_name(name))
        log_throw(s, name, message_of(s, exception));
    return CAMEO_OK;
}

cameo_hr trace_event_delivered(cameo_scope *s, const cameo_event *event)
{
    if (event->id != CLR_EXCEPTION_THROWN)
        return CAMEO_OK;
    cameo_event_record record = CAMEO_TRY(cameo_event_read(s, event));
    if (strcmp(record.provider, CAMEO_RUNTIME_PROVIDER) != 0)
        return CAMEO_OK;
    const char *type = CAMEO_TRY(cameo_event_get_string(s, &record, "ExceptionType"));
    size_t size = strlen(type) + 1;
    char *name = cameo_scope_alloc_array(s, size, 1);
    if (!name)
        return CAMEO_E_OUTOFMEMORY;
    payload_normalise_type(memcpy(name, type, size));
    if (!trace_log_wants_name(name))
        return CAMEO_OK;
    const char *message = cameo_event_get_string(s, &record, "ExceptionMessage").value;
    log_throw(s, name, strcmp(message, "NULL") == 0 ? "" : message); // the event's word for none
    return CAMEO_OK;
}
