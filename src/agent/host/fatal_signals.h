// Lets the worker complete the recording before SIGINT, SIGQUIT or SIGTERM ends the process. The
// runtime does not notify a profiler of these.
#ifndef CAMEO_AGENT_HOST_FATAL_SIGNALS_H
#define CAMEO_AGENT_HOST_FATAL_SIGNALS_H

#include <stdbool.h>

/// From now on such a signal stops the worker, and its thread waits for fatal_signals_stop.
/// Handlers are installed only at start-up, before any of the program's code has set an action.
void fatal_signals_start(bool attached, unsigned runtime_major);

/// Whether a signal is waiting so.
bool fatal_signals_is_pending(void);

/// Puts the runtime's handlers back, where the program has not set its own since. Lets a pending
/// signal end the process, and warns if it does not.
void fatal_signals_stop(void);

#endif
