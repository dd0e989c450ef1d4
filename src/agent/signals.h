// The signal that asks a thread for a sample: which one it is, its handler, and how it keeps clear
// of the runtime's own signals. All but signals_unblock and signals_number are for the worker.
#ifndef CAMEO_AGENT_SIGNALS_H
#define CAMEO_AGENT_SIGNALS_H

#include <stdbool.h>

/// Takes a signal that the program does not use. False if there is none.
bool signals_start(void);

/// The signal now in use, or 0.
int signals_number(void);

/// Looks at what the program has done to its signals since the last call. True if it has taken
/// ours: the clocks must be set again, for the new signals_number.
bool signals_review(void);

/// Lets the calling thread be sampled. Call it when a thread starts and when it throws, even while
/// the gate is closed.
void signals_unblock(void);

/// Call it once no clock can send the signal. The handler stays, because one may be on its way.
void signals_stop(void);

#endif
