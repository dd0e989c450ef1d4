// Stands in for the agent's unwind/memory.h, so that an input reads only itself, and a made-up
// stack.
#ifndef TESTS_FUZZ_FAKE_MEMORY_H
#define TESTS_FUZZ_FAKE_MEMORY_H

#include "agent/unwind/cpu.h"
#include "fuzz.h"

/// Makes `bytes` all that memory_read can read.
void fake_memory_hold(fuzz_input bytes);

/// One of the parts that memory_read has read since then, or else all of it.
fuzz_input fake_memory_part_read(unsigned choice);

/// A frame at `pc`, whose registers point into the stack.
cpu_state fake_memory_frame(uintptr_t pc, bool interrupted);

#endif
