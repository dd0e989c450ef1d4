// The ids that join samples to requests. A request's id is the time at which it began. One that
// began before the hosting events were on has no such time, and will raise no event: it is known
// only once a sample has met it, and its id is the number of its connection, which is pinned.
#ifndef CAMEO_AGENT_REQUESTS_REQUEST_IDS_H
#define CAMEO_AGENT_REQUESTS_REQUEST_IDS_H

#include "agent/requests/kestrel.h"

#include <cameo.h>

/// 0 if `request` is not being recorded, or the id is not known yet. Safe in a signal handler.
uint64_t request_ids_of(uint32_t epoch, uintptr_t protocol, kestrel_request *request);

// The rest is for the worker.

/// Says by when, on os_monotonic_time, the events came on after an attach; 0 for not.
void request_ids_set_events_on(uint64_t time);

/// Adds the connections that request_ids_of has met, unless objects have moved since. False if none
/// was new.
bool request_ids_add_waiting(cameo_scope *s);

#endif
