// The agent's EventPipe session, and the routing of what it delivers.
#ifndef CAMEO_AGENT_RUNTIME_EVENTS_H
#define CAMEO_AGENT_RUNTIME_EVENTS_H

#include <cameo.h>

/// Starts a session for these keywords of Microsoft-Windows-DotNETRuntime, at the verbose level:
/// below it, the runtime announces no methods. `inline_trees` adds what il_maps.h needs.
cameo_hr runtime_events_start(cameo_scope *s, uint64_t keywords, bool inline_trees);

cameo_hr runtime_events_stop(cameo_scope *s);

/// For EventPipeEventDelivered.
void runtime_events_deliver(cameo_scope *s, const cameo_event *event);

#endif
