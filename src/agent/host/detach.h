// Takes a profiler of the agent out of the process, and hangs up on the command.
//
// The hang-up tells the command that it may attach again, so it follows the detach. But the runtime
// can put that off for minutes, and the command is not kept waiting: its output is complete.
#ifndef CAMEO_AGENT_HOST_DETACH_H
#define CAMEO_AGENT_HOST_DETACH_H

#include "agent/host/control.h"

#include <stdatomic.h>

/// The first thing that the worker does after an attach: waits up to 5 seconds for `is_complete`.
/// If false, it has told the command and hung up, and the worker must end without detach_request:
/// a runtime that has lost track of the agent crashes when asked to detach it.
bool detach_await_attach(agent_control *control, const atomic_bool *is_complete);

/// The last thing that the worker does. Returns soon after `is_shutting_down` becomes true.
void detach_request(agent_control *control, const atomic_bool *is_shutting_down);

/// For ProfilerDetachSucceeded. Waits for the worker to end.
void detach_on_succeeded(agent_control *control);

#endif
