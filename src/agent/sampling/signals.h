// Installs the handler of the sampling signals, and chooses the signal for each thread so that it
// never lands where it could do harm.
#ifndef CAMEO_AGENT_SAMPLING_SIGNALS_H
#define CAMEO_AGENT_SAMPLING_SIGNALS_H

#include "agent/sampling/signal_entry.h"
#include "agent/sampling/threads.h"

// These three are for the worker.

/// `handler` runs on a stack of the agent's. False if the kernel refuses it. After an attach, any
/// thread may be a managed one.
bool signals_start(signal_handler *handler, bool attached);

/// Adapts to what libraries have done to the signal actions. True if signals_choose may now answer
/// differently for every thread.
bool signals_recheck(void);

/// Call it once no clock can send a signal. The handler stays, because one may be on its way.
void signals_stop(void);

/// The signal that is safe for the thread now, or 0 if none is. Safe in a signal handler.
int signals_choose(const agent_thread *thread);

/// Whether a thread with this mask, which has bit N-1 for signal N, must get no signal. Safe in a
/// signal handler.
bool signals_are_refused(const agent_thread *thread, uint64_t blocked);

/// Readies the calling thread's mask and alternate stack for the signals. Call it when the thread
/// starts and when it throws, even while the gate is closed.
void signals_prepare_thread(void);

#endif
