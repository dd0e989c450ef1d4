// Follows the runtime's method events into the index. On any thread. It never calls the runtime,
// which may be holding a lock of its own.
#ifndef CAMEO_AGENT_CODE_JITTED_H
#define CAMEO_AGENT_CODE_JITTED_H

#include <cameo.h>

// Each takes the payload of MethodLoad, or of any event that has its fields.

void jitted_on_load(cameo_bytes payload);
void jitted_on_unload(cameo_bytes payload);

#endif
