// Recognises the framework's methods that wait, at the leaf's end of a stack. For the worker.
#ifndef CAMEO_AGENT_STACKS_WAIT_FRAMES_H
#define CAMEO_AGENT_STACKS_WAIT_FRAMES_H

#include "agent/async/stack_view.h"
#include "ipc/stacks_facts.h"

#include <cameo.h>

typedef struct {
    stacks_wait_kind kind; ///< A monitor has no frame, and a ReaderWriterLockSlim is a WRITE_LOCK.
    uintptr_t end;         ///< Of those frames, and of their caller's.
} wait_frames;

wait_frames wait_frames_find(cameo_scope *s, const stack_view *view);

/// Frees what is cached.
void wait_frames_clear(void);

#endif
