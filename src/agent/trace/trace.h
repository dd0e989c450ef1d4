// The profiler behind `cameo trace`.
#ifndef CAMEO_AGENT_TRACE_TRACE_H
#define CAMEO_AGENT_TRACE_TRACE_H

#include "ipc/profilers.h"

extern const struct cameo_profiler agent_trace_profiler;

#endif
