// Subscribes to providers and reads their events: the calls of cameo/events.h that need the
// runtime.
#include "kit/base/call.h"
#include "kit/host/subscriptions.h"

#include <cameo/events.h>
#include <cameo/info.h>

cameo_session_id_result cameo_event_subscribe(cameo_scope *s, const char *provider,
                                              uint64_t keywords, cameo_event_level level)
{
    cameo_utf16_result name = cameo_to_utf16(s, provider);
    cameo_hr hr = provider ? name.hr : CAMEO_E_POINTER;
    if (cameo_succeeded(hr))
        hr = cameo_event_mask_add(s, 0, CAMEO_HIGH_MONITOR_EVENT_PIPE);
    if (cameo_failed(hr))
        return (cameo_session_id_result){.hr = cameo__track(s, __func__, hr)};
    cameo_provider_config config = {.name = name.value.data, .keywords = keywords, .level = level};
    cameo_session_id_result session = cameo_event_pipe_start_session(s, 1, &config, false);
    if (cameo_succeeded(session.hr))
        cameo__track_subscription(session.value);
    return session;
}

cameo_event_record_result cameo_event_read(cameo_scope *s, const cameo_event *event)
{
    cameo_string_result provider = cameo_event_pipe_get_provider_info(s, event->provider);
    if (cameo_failed(provider.hr))
        return (cameo_event_record_result){provider.hr, {.provider = "", .name = ""}};
    return cameo_event_decode(s, provider.value, event);
}

cameo_event_data_result cameo_event_data_text(cameo_scope *s, const char *text)
{
    cameo_utf16_result units = cameo_to_utf16(s, text ? text : "");
    cameo_hr hr = units.value.length >= INT32_MAX ? CAMEO_E_LIMIT : units.hr;
    if (cameo_failed(hr))
        return (cameo_event_data_result){.hr = cameo__track(s, __func__, hr)};
    uint32_t size = (uint32_t)((units.value.length + 1) * sizeof(cameo_char16));
    return (cameo_event_data_result){hr, cameo_event_data_bytes(units.value.data, size)};
}
