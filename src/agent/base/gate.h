// Keeps callbacks and signal handlers out of a recording that has not begun or is being torn down.
// Lock-free, and safe in a signal handler except where noted.
#ifndef CAMEO_AGENT_BASE_GATE_H
#define CAMEO_AGENT_BASE_GATE_H

#include <stdbool.h>
#include <stdint.h>

/// True if a recording is on. Its memory then stays until the matching gate_leave.
bool gate_enter(void);
void gate_leave(void);

void gate_open(void);
void gate_close(void);

/// After gate_close, sleeps until all have left. False if some are still inside at the time-out.
bool gate_wait_until_empty(uint64_t timeout_ns);

#endif
