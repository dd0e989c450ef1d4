// The runtime's ExceptionThrown event, which the agent takes in place of the profiler's callback.
// CAMEO_MONITOR_EXCEPTIONS would add several callbacks for each frame, and from .NET 9 a pin.
#ifndef CAMEO_AGENT_EVENTPIPE_THROWN_H
#define CAMEO_AGENT_EVENTPIPE_THROWN_H

#include "agent/base/payload.h"

/// Its other keyword would add an event for each handler that runs.
#define THROWN_KEYWORD UINT64_C(0x200000000)

/// Makes the event's name for a nested type read as in C#.
static inline void thrown_normalise_type(char *name)
{
    for (char *plus = name; (plus = strchr(plus, '+'));)
        *plus = '.';
}

#endif
