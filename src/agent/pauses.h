// Keeps the worker's calls apart from the times when the runtime has stopped the program. The
// runtime does that for managed threads, and the worker is not one. Needs CAMEO_MONITOR_SUSPENDS.
#ifndef CAMEO_AGENT_PAUSES_H
#define CAMEO_AGENT_PAUSES_H

#include <stdbool.h>

/// Call it before the mask is set.
void pauses_forget(void);

/// For the worker: waits for any pause to end, and holds the next off until pauses_allow. False,
/// with nothing held, once a pause has lasted for seconds, as under a debugger.
bool pauses_hold_off(void);
void pauses_allow(void);

// For the runtime's callbacks.
void pauses_on_start(void);
void pauses_on_end(void);

#endif
