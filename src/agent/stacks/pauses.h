// Follows the runtime's suspensions and unloadings, and keeps code from being freed while the
// runtime is asked about it.
#ifndef CAMEO_AGENT_STACKS_PAUSES_H
#define CAMEO_AGENT_STACKS_PAUSES_H

#include <cameo.h>

void pauses_start(void);

/// How many suspensions have ended since the start.
uint32_t pauses_ended(void);

/// Whether the present suspension, which began after the attach, has lasted this long.
bool pauses_has_lasted(uint64_t time);

/// Waits for objects to stop moving, and returns the epoch of heap/epoch.h: odd after the deadline.
uint32_t pauses_wait_for_heap(uint64_t deadline);

/// How many collections have ended, or are under way.
uint32_t pauses_collections(void);

/// Take it before a stack is walked. Safe in a signal handler.
uint32_t pauses_code_time(void);

/// True if all code that was on a stack at that time is alive; it then stays so until
/// pauses_release_code, which must follow soon.
bool pauses_hold_code(uint32_t time);
void pauses_release_code(void);

/// RuntimeSuspendStarted, RuntimeSuspendFinished, RuntimeResumeStarted or RuntimeSuspendAborted,
/// and ModuleUnloadStarted.
void pauses_on_suspending(cameo_suspend_reason reason);
void pauses_on_suspended(void);
void pauses_on_resuming(void);
void pauses_on_unloading(void);

#endif
