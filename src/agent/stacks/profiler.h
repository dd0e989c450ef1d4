// The profiler behind `cameo stacks`.
#ifndef CAMEO_AGENT_STACKS_PROFILER_H
#define CAMEO_AGENT_STACKS_PROFILER_H

#include <cameo.h>

extern const cameo_profiler agent_stacks_profiler;

#endif
