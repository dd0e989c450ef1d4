// What the agent and the command agree on about the profilers behind its commands.
#ifndef CAMEO_IPC_PROFILERS_H
#define CAMEO_IPC_PROFILERS_H

#define AGENT_RECORD_GUID "7c0de0a1-5d3b-4f6e-9a41-c2b8e7f31d01"
#define AGENT_TRACE_GUID "7c0de0a1-5d3b-4f6e-9a41-c2b8e7f31d02"
#define AGENT_HEAP_GUID "7c0de0a1-5d3b-4f6e-9a41-c2b8e7f31d03"
#define AGENT_STACKS_GUID "7c0de0a1-5d3b-4f6e-9a41-c2b8e7f31d04"

// The name of the agent's thread while it detaches, after its command has ended.
#define AGENT_DETACHING_THREAD "cameo detaching"
// That of `stacks`, while it waits for a paused runtime before it can ask to detach.
#define AGENT_WAITING_THREAD "cameo waiting"

// The runtime's limit for the JIT's spare memory, a few bytes above its default of 16 MB. The agent
// finds the runtime's settings by this value, to get inlined frames in dynamic methods.
#define AGENT_SLAB_CACHE_LIMIT 0x1003a7b
#define AGENT_SLAB_CACHE_SETTING "DOTNET_JitHostMaxSlabCache=1003a7b"

enum {
    AGENT_DEFAULT_FREQUENCY = 99,
    AGENT_MAX_SEGMENT_BYTES = 256 << 20, // past it, the agent stops waiting for the command
    AGENT_MAX_FREQUENCY = 10000
};

#endif
