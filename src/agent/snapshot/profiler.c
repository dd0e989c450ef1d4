// Its steps for lifecycle.h, and its callbacks.
#include "agent/snapshot/profiler.h"

#include "ipc/profilers.h"

const cameo_profiler agent_heap_profiler = {.guid = CAMEO_GUID(AGENT_HEAP_GUID)};
