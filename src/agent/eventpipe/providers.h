// Passes what the sessions of sessions.h deliver to whom it concerns.
#ifndef CAMEO_AGENT_EVENTPIPE_PROVIDERS_H
#define CAMEO_AGENT_EVENTPIPE_PROVIDERS_H

#include <cameo.h>

/// For EventPipeEventDelivered.
void runtime_events_deliver(cameo_scope *s, const cameo_event *event);

/// When any tool's session last ended, by os_monotonic_time, or 0. The runtime ends them all before
/// it runs ProcessExit handlers.
uint64_t runtime_events_last_session_end(void);

/// The same, but 0 if the runtime has raised an event since.
uint64_t runtime_events_silent_since(void);

#endif
