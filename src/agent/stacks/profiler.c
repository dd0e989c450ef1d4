// Its steps for lifecycle.h, and its callbacks.
#include "agent/stacks/profiler.h"

#include "ipc/profilers.h"

const cameo_profiler agent_stacks_profiler = {.guid = CAMEO_GUID(AGENT_STACKS_GUID)};
