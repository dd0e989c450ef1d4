// What the agent and the command agree on about the profiler behind `cameo trace`.
#ifndef CAMEO_AGENT_TRACE_TRACE_H
#define CAMEO_AGENT_TRACE_TRACE_H

#define AGENT_TRACE_GUID "7c0de0a1-5d3b-4f6e-9a41-c2b8e7f31d02"

extern const struct cameo_profiler agent_trace_profiler;

#endif
