// Tells whether ASP.NET Core's host raises its events. A program may have no host, or have
// EventSource switched off; and after an attach they come on only once managed code has run.
#ifndef CAMEO_AGENT_REQUESTS_HOSTING_EVENTS_H
#define CAMEO_AGENT_REQUESTS_HOSTING_EVENTS_H

#include <cameo.h>

typedef enum {
    HOSTING_ABSENT,
    HOSTING_EVENTS_OFF,
    HOSTING_EVENTS_ON,
} hosting_state;

/// For the worker.
hosting_state hosting_events_state(cameo_scope *s);

#endif
