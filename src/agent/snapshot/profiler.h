// The profiler behind `cameo heap`.
#ifndef CAMEO_AGENT_SNAPSHOT_PROFILER_H
#define CAMEO_AGENT_SNAPSHOT_PROFILER_H

#include <cameo.h>

extern const cameo_profiler agent_heap_profiler;

#endif
