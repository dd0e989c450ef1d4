// Finds a library of the runtime's in memory, for a search of its variables. Calls libc only.
#ifndef CAMEO_AGENT_CODE_RUNTIME_LIBRARY_H
#define CAMEO_AGENT_CODE_RUNTIME_LIBRARY_H

#include <link.h>
#include <stdint.h>

/// The loaded library with this file name, or else the executable, which in a single-file program
/// holds the runtime. It has only its address and segments. Neither is ever unloaded.
struct dl_phdr_info runtime_library_find(const char *name);

/// Calls `visit` for each writable segment.
void runtime_library_visit_data(const struct dl_phdr_info *library,
                                void (*visit)(uintptr_t start, uintptr_t end, void *context),
                                void *context);

#endif
