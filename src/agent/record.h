// What the agent and the command agree on about the profiler behind `cameo record`.
#ifndef CAMEO_AGENT_RECORD_H
#define CAMEO_AGENT_RECORD_H

#define AGENT_RECORD_GUID "7c0de0a1-5d3b-4f6e-9a41-c2b8e7f31d01"

enum {
    AGENT_DEFAULT_FREQUENCY = 99,
    AGENT_MAX_PIECE_BYTES = 256 << 20, // past it, the agent gives up on the command
    AGENT_MAX_FREQUENCY = 10000
};

extern const struct cameo_profiler agent_record_profiler;

#endif
