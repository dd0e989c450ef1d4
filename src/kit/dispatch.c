// The uncommon paths into and out of a callback: converted arguments, cleanups, and the log.
#include "kit/call.h"
#include "kit/instance.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void cameo__log(const cameo_profiler *profiler, const char *format, ...)
{
    int saved_errno = errno;
    char line[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (profiler->log)
        profiler->log(line);
    else
        fprintf(stderr, "cameo: %s\n", line);
    errno = saved_errno;
}

// The first three failures of a callback are logged, then the 10th, the 100th and so on.
static bool worth_logging(uint64_t count)
{
    if (count <= 3)
        return true;
    while (count % 10 == 0)
        count /= 10;
    return count == 1;
}

static void log_failure(cameo__instance *self, cameo__callback callback, const cameo_scope *s,
                        cameo_hr hr)
{
    uint64_t count = ++self->failures[callback];
    if (!worth_logging(count))
        return;
    char times[40] = "";
    if (count > 1)
        snprintf(times, sizeof times, " (%" PRIu64 " times so far)", count);
    bool from_call = s->failed_call && cameo_hr_equal(s->failure, hr);
    cameo__log(&self->profiler, "%s failed%s%s%s: %s (0x%08" PRIX32 "): %s",
               cameo__callback_infos[callback].name, from_call ? " in " : "",
               from_call ? s->failed_call : "", times, cameo_hr_name(hr), (uint32_t)hr.code,
               cameo_hr_message(hr));
}

cameo_hr cameo__leave_slowly(cameo__instance *self, cameo__callback callback, cameo_scope *s,
                             cameo_hr hr)
{
    // Close first: the scope may be holding the runtime suspended, and the log may block.
    cameo_scope_close(s);
    bool on_purpose =
        cameo_hr_equal(hr, CAMEO_E_ABORT) || cameo_hr_equal(hr, CAMEO_E_PROFILER_CANCEL_ACTIVATION);
    if (cameo_failed(hr) && !on_purpose)
        log_failure(self, callback, s, hr);
    return hr;
}

const char *cameo__callback_text(cameo_scope *s, const cameo_char16 *text, size_t limit)
{
    return cameo_to_utf8(s, text, cameo__utf16_length(text, limit)).value;
}

cameo_hr CAMEO_CALL cameo__event_pipe_event_delivered(
    cameo__instance *self, cameo_provider_id provider, uint32_t id, uint32_t version,
    uint32_t metadata_size, const uint8_t *metadata, uint32_t payload_size, const uint8_t *payload,
    const cameo_guid *activity, const cameo_guid *related_activity, cameo_thread_id thread,
    uint32_t frame_count, const uintptr_t *frames)
{
    if (!self->profiler.event_pipe_event_delivered)
        return CAMEO_OK;
    const cameo_event event = {
        .provider = provider,
        .id = id,
        .version = version,
        .metadata = {metadata, metadata_size},
        .payload = {payload, payload_size},
        .activity = activity,
        .related_activity = related_activity,
        .thread = thread,
        .frames = {frames, frame_count},
    };
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_hr hr = self->profiler.event_pipe_event_delivered(&s, &event);
    return cameo__leave(self, CAMEO__EVENT_PIPE_EVENT_DELIVERED, &s, hr);
}
