// Finds from a thread's stack what it is waiting for, where no event reports it. For the worker.
#ifndef CAMEO_AGENT_SOURCES_WAIT_KIND_H
#define CAMEO_AGENT_SOURCES_WAIT_KIND_H

#include "agent/unwind/frame.h"

#include <cameo.h>

typedef enum {
    WAIT_LOCK,
    WAIT_MONITOR,
    WAIT_HANDLE,
    WAIT_KIND_COUNT,
    WAIT_NONE = WAIT_KIND_COUNT // it is running or asleep, or waits for I/O or for the runtime
} wait_kind;

enum {
    WAIT_MATCHED_FRAMES = 6, // the newest managed ones, which are all that matter
    WAIT_WALKED_FRAMES = 48  // room for those, and the native ones that a walk passes first
};

const char *wait_kind_leaf(wait_kind kind);

/// Whether it is one of .NET's service threads, which are idle while they wait, and delay no other
/// thread. For any thread.
bool wait_is_idle_service_thread(uint32_t tid);

/// `frames` start at the newest managed one.
wait_kind wait_kind_of_frames(cameo_scope *s, const code_frame *frames, size_t count);

typedef struct {
    wait_kind kind;
    uint32_t holder;   ///< Of a monitor, or 0.
    uint64_t cpu_time; ///< It holds for as long as this is the thread's CPU time.
} wait_info;

wait_info wait_kind_of_thread(cameo_scope *s, uint32_t tid);

/// Frees what is cached about a recording's frames.
void wait_kind_clear_cache(void);

#endif
