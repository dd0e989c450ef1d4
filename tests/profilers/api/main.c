// The profiler that exercises the whole API. API_TOPIC chooses what one process does; the program,
// tests/apps/Api, then asks for that topic's steps by name.
#include "check.h"

#include <pthread.h>
#include <stdlib.h>

typedef void step(cameo_scope *s);

static const topic *chosen;
static _Thread_local step *pending;

CAMEO_EXPORT void api_run_at_next_exception(step *function);
void api_run_at_next_exception(step *function)
{
    pending = function;
}

static cameo_hr exception_thrown(cameo_scope *s, cameo_object_id exception)
{
    step *function = pending;
    pending = NULL;
    if (function)
        function(s);
    return event(__func__, "%zx", exception.value);
}

static void *run_step(void *function)
{
    cameo_scope s;
    cameo_scope_open(&s);
    (*(step **)function)(&s);
    cameo_scope_close(&s);
    return NULL;
}

CAMEO_EXPORT void api_run_on_native_thread(step *function);
void api_run_on_native_thread(step *function)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_step, &function) != 0)
        abort();
    pthread_join(thread, NULL);
}

static cameo_hr initialize(cameo_scope *s)
{
    uint32_t low = chosen->low | CAMEO_MONITOR_EXCEPTIONS;
    DOES(cameo_set_event_mask2(s, CAMEO_MONITOR_THREADS, CAMEO_HIGH_BASIC_GC),
         GET(cameo_get_event_mask2(s)).high == CAMEO_HIGH_BASIC_GC);
    CHECK(cameo_get_event_mask2(s), v.low == CAMEO_MONITOR_THREADS, v.high == CAMEO_HIGH_BASIC_GC);
    DOES(cameo_set_event_mask(s, low), GET(cameo_get_event_mask2(s)).high == 0);
    CHECK(cameo_get_event_mask(s), v == low);
    // API_MASK, with the high half on top, stands in for the topic's.
    const char *text = getenv("API_MASK");
    uint64_t mask = text ? strtoull(text, NULL, 10) : (uint64_t)chosen->high << 32 | low;
    MUST(cameo_set_event_mask2(s, (uint32_t)mask | CAMEO_MONITOR_EXCEPTIONS,
                               (uint32_t)(mask >> 32)));
    if (chosen->start)
        chosen->start(s);
    return event(__func__, "%d", cameo_info_version(s));
}

static cameo_hr profiler_attach_complete(cameo_scope *s)
{
    event(__func__, "%s", "");
    DOES(cameo_request_profiler_detach(s, 1),
         cameo_hr_equal(cameo_get_event_mask(s).hr, CAMEO_E_PROFILER_DETACHING));
    return CAMEO_OK;
}

static cameo_hr initialize_for_attach(cameo_scope *s, cameo_bytes data)
{
    // The mask that the kit would derive has ENABLE_REJIT, which rules out a detach.
    MUST(cameo_set_event_mask(s, CAMEO_MONITOR_NONE));
    return event(__func__, "%.*s", (int)data.size, (const char *)data.data);
}

static void detach_at_once(cameo_profiler *profiler)
{
    profiler->initialize_for_attach = initialize_for_attach;
    profiler->profiler_attach_complete = profiler_attach_complete;
}

static cameo_hr load_as_notification_only(cameo_scope *s, bool *notification_only)
{
    (void)s;
    event(__func__, "%d", *notification_only);
    *notification_only = true;
    return CAMEO_OK;
}

static void take_notifications(cameo_profiler *profiler)
{
    profiler->load_as_notification_only = load_as_notification_only;
}

static void try_to_change_code(cameo_scope *s)
{
    GIVES(cameo_set_event_mask(s, CAMEO_MONITOR_ENTERLEAVE), CAMEO_E_INVALIDARG);
}

static const topic *const topics[] = {
    &loader_topic,
    &threads_topic,
    &code_topic,
    &rewrite_topic,
    &gc_topic,
    &events_topic,
    &hooks1_topic,
    &hooks2_topic,
    &hooks3_topic,
    &hooks_with_info_topic,
    &(const topic){.name = "exceptions", .low = CAMEO_MONITOR_CLR_EXCEPTIONS},
    &(const topic){.name = "interop",
                   .low = CAMEO_MONITOR_CODE_TRANSITIONS | CAMEO_MONITOR_CCW |
                          CAMEO_MONITOR_REMOTING_COOKIE | CAMEO_MONITOR_REMOTING_ASYNC},
    &(const topic){.name = "objects", .high = CAMEO_HIGH_BASIC_GC},
    &(const topic){.name = "metadata"},
    &(const topic){.name = "attach", .set_callbacks = detach_at_once},
    &(const topic){
        .name = "notification", .start = try_to_change_code, .set_callbacks = take_notifications},
};

CAMEO_ENTRY_POINT(clsid, iid, out)
{
    const char *name = getenv("API_TOPIC");
    for (size_t i = 0; name && i < sizeof topics / sizeof(const topic *); i++) {
        if (IS(topics[i]->name, name))
            chosen = topics[i];
    }
    if (!chosen)
        return CAMEO_E_CLASSNOTAVAILABLE;
    cameo_profiler profiler = logging_profiler;
    profiler.initialize = initialize;
    profiler.exception_thrown = exception_thrown;
    if (chosen->set_callbacks)
        chosen->set_callbacks(&profiler);
    return cameo_profiler_get_class_object(&profiler, clsid, iid, out);
}
