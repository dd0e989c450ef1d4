// The sessions that cameo_event_subscribe has opened. The runtime stops none when a profiler
// unloads: it raises their events for the rest of the process's life, and sends them to the next
// profiler.
#ifndef KIT_HOST_SUBSCRIPTIONS_H
#define KIT_HOST_SUBSCRIPTIONS_H

#include <cameo/types.h>

void cameo__track_subscription(cameo_session_id session);

#endif
