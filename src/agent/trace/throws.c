// Exceptions: the type, the message and the method that threw. Calls the kit and log.h.
#include "agent/trace/events.h"
#include "agent/trace/log.h"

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
static bool is_go_between(const char *method)
{
    static const char *const prefixes[] = {"System.Runtime.EH.", "System.ThrowHelper.",
                                           "System.Runtime.ExceptionServices.",
                                           "System.Runtime.CompilerServices.TaskAwaiter",
                                           "Internal.Runtime.CompilerHelpers.ThrowHelpers."};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(method, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static const char *thrower(cameo_scope *s)
{
    cameo_stack stack = cameo_stack_walk_current(s).value;
    for (size_t i = 0; i < stack.frames.count; i++) {
        const char *method = cameo_function_name(s, stack.frames.items[i].function).value;
        if (!is_go_between(method))
            return method;
    }
    return "";
}

cameo_hr trace_exception_thrown(cameo_scope *s, cameo_object_id exception)
{
    cameo_string_result type = type_of(s, exception);
    trace_event event = {{.kind = TRACE_EXCEPTION, .action = TRACE_THROW},
                         .name = trace_name_or_unknown(type.hr, type.value)};
    if (!trace_log_wants_name(event.name))
        return CAMEO_OK;
    event.message = message_of(s, exception);
    event.method = thrower(s);
    trace_log_write(event);
    return CAMEO_OK;
}
