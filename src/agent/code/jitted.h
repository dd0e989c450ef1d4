// Keeps the code index up to date with the code that the runtime's method events announce.
#ifndef CAMEO_AGENT_CODE_JITTED_H
#define CAMEO_AGENT_CODE_JITTED_H

#include "agent/base/payload.h"

// An event's MethodFlags.
enum {
    METHOD_DYNAMIC = 0x1,
    METHOD_GENERIC = 0x2,
    METHOD_JITTED = 0x8,
    METHOD_HELPER = 0x10,
};

/// The optimisation tier: three bits of the flags, with the values of recording_tier.
static inline uint8_t jitted_tier(const clr_method *method)
{
    return method->method_flags >> 7 & 7;
}

void jitted_on_load(const clr_method *method);
void jitted_on_unload(const clr_method *method);

#endif
