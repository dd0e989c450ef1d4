// Reads the header that the runtime keeps for each body of jitted code, where the JIT's unwind
// tables are. It is the one private structure that the agent reads, so every read is fault-free
// and what is read is checked against what the runtime's public API reports. Calls memory.h only.
#ifndef CAMEO_AGENT_CODE_CODE_HEADER_H
#define CAMEO_AGENT_CODE_CODE_HEADER_H

#include "agent/unwind/code_index.h"

/// A new entry for the code of `function`, with a copy of its unwind tables and of `name`, which
/// may be NULL. If the header is not as expected the entry has no tables, and walks guess.
code_entry *code_header_new_entry(code_kind kind, uintptr_t start, uint32_t size,
                                  uintptr_t function, const char *name);

/// Whether what lies before `start` has the shape of a header; if so, what it says of the code.
bool code_header_recognise(uintptr_t start, uintptr_t *function, uint32_t *size);

/// False if the entry's code is seen to have been freed.
bool code_header_is_alive(const code_entry *entry);

#endif
