// Prints each exception as it is thrown, caught or not, with its message and the thrower's stack.
//
//     cameo run build/examples/libexceptions.so -- dotnet app.dll
//
// It reads the runtime's event, since on .NET 9 and 10 the exception_thrown callback can corrupt
// the heap: see "Faults of the runtime" in kit.md.
#include <cameo.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static cameo_hr on_initialize(cameo_scope *s)
{
    const uint64_t exceptions = 0x8000;
    CAMEO_CHECK(cameo_event_mask_add(s, CAMEO_ENABLE_STACK_SNAPSHOT, 0));
    return cameo_event_subscribe(s, CAMEO_RUNTIME_PROVIDER, exceptions, CAMEO_EVENT_LEVEL_ERROR).hr;
}

// This runs on the thread that throws.
static cameo_hr on_event(cameo_scope *s, const cameo_event *event)
{
    cameo_event_record record = CAMEO_TRY(cameo_event_read(s, event));
    if (strcmp(record.name, "ExceptionThrown") != 0)
        return CAMEO_OK;
    const char *type = CAMEO_TRY(cameo_event_get_string(s, &record, "ExceptionType"));
    const char *message = CAMEO_TRY(cameo_event_get_string(s, &record, "ExceptionMessage"));
    if (strcmp(message, "NULL") == 0) // The event's word for none.
        message = "";
    cameo_stack stack = CAMEO_TRY(cameo_stack_walk_current(s));

    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // Threads throw at the same time.
    pthread_mutex_lock(&lock);
    // Text from the program must not drive the terminal.
    printf("%s: %s\n", cameo_to_printable(s, type).value, cameo_to_printable(s, message).value);
    CAMEO_FOR_EACH (cameo_frame, frame, stack.frames) {
        const char *name = cameo_function_name(s, frame.function).value;
        if (!strstr(name, "System.Runtime.EH.")) // From .NET 9, a throw is itself managed code.
            printf("   at %s\n", cameo_to_printable(s, name).value);
    }
    fflush(stdout);
    pthread_mutex_unlock(&lock);
    return CAMEO_OK;
}

CAMEO_PROFILER("9f2d4b70-3e81-4c5a-a6d9-51c8e07b2f43", .initialize = on_initialize,
               .event_pipe_event_delivered = on_event);
