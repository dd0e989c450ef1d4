// The payloads of the runtime's events come too often for the kit's reading by name. Their readers
// are generated from spec/agent_events.toml; this converts the strings that they find.
#ifndef CAMEO_AGENT_BASE_PAYLOAD_H
#define CAMEO_AGENT_BASE_PAYLOAD_H

#include "agent/base/generated/clr_events.h"

enum {
    PAYLOAD_MAX_UNITS = 256,                       // of a string; the rest is dropped
    PAYLOAD_TEXT_SIZE = PAYLOAD_MAX_UNITS * 3 + 1, // room for that many as UTF-8
};

/// For ExceptionThrown, which the agent takes in place of the profiler's callback:
/// CAMEO_MONITOR_EXCEPTIONS would add several callbacks for each frame, and from .NET 9 a pin. The
/// event's other keyword would add an event for each handler that runs.
#define THROWN_KEYWORD UINT64_C(0x200000000)

/// Writes as much of the string as fits, as UTF-8.
static inline void payload_text(byte_range utf16, char *text, size_t room)
{
    cameo_char16 units[PAYLOAD_MAX_UNITS]; // aligned, as the payload is not
    size_t size = utf16.size < sizeof units ? utf16.size : sizeof units;
    if (size)
        memcpy(units, utf16.data, size);
    cameo_raw_to_utf8(text, room, units, size / sizeof *units);
}

/// Makes an event's name for a nested type read as in C#.
static inline void payload_normalise_type(char *name)
{
    for (char *plus = name; (plus = strchr(plus, '+'));)
        *plus = '.';
}

#endif
