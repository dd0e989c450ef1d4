// Finds the code that was jitted before the map started. Calls the runtime through the kit.
#ifndef CAMEO_AGENT_CODE_RUNDOWN_H
#define CAMEO_AGENT_CODE_RUNDOWN_H

#include <cameo.h>
#include <stdatomic.h>

/// Adds what the index lacks. The caller holds the code map's lock, and method events are on.
/// `unloaders` counts the threads that wait for that lock in the course of an unloading.
cameo_hr rundown_add_code(cameo_scope *s, const atomic_uint *unloaders);

#endif
