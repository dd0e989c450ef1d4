// Lets the recording be completed before SIGINT, SIGQUIT or SIGTERM ends the process. The runtime
// tells a profiler nothing of these.
#ifndef CAMEO_AGENT_HOST_FATAL_SIGNALS_H
#define CAMEO_AGENT_HOST_FATAL_SIGNALS_H

#include <stdbool.h>

/// Has `before_death` called in the signal's handler, ahead of the runtime's. Only for start-up,
/// before any of the program's code has set an action. `with_sigterm` if that signal gets no
/// orderly shutdown from this runtime.
void fatal_signals_start(void (*before_death)(void), bool with_sigterm);

/// Puts the runtime's handlers back, where the program has not set its own since.
void fatal_signals_stop(void);

#endif
