// Steps out of native code that has neither unwind tables nor frame pointers, as all of musl is.
// One file for each CPU implements it. Async-signal-safe.
#ifndef CAMEO_AGENT_UNWIND_INSTRUCTION_SCAN_H
#define CAMEO_AGENT_UNWIND_INSTRUCTION_SCAN_H

#include "agent/unwind/cfi.h"

/// Gives `caller`, which starts as a copy of `state`, the calling frame's pc, stack pointer and
/// frame pointer.
cfi_result instruction_scan_step(const cpu_state *state, cpu_state *caller);

#endif
