// Takes the events that ASP.NET Core's host raises as a request begins and ends. They say nothing
// that may be kept, but come on the request's thread, whose stack leads to the request.
#ifndef CAMEO_AGENT_SOURCES_REQUEST_EVENTS_H
#define CAMEO_AGENT_SOURCES_REQUEST_EVENTS_H

#include <cameo.h>

void request_events_start(void);

/// Submits a `request` sample as one ends: its leaf is the route, and its data an ended_request
/// whose `start` is by os_monotonic_time.
void request_events_take(cameo_scope *s, const cameo_event *event);

void request_events_on_suspending(cameo_suspend_reason reason);
void request_events_on_resuming(void);
void request_events_on_resumed(void);

#endif
