// Puts ReadyToRun images into the index. On any thread. Calls ready_to_run.h, and reads the OS's
// list of mappings.
#ifndef CAMEO_AGENT_CODE_IMAGES_H
#define CAMEO_AGENT_CODE_IMAGES_H

#include <stdbool.h>
#include <stdint.h>

/// Adds the precompiled code of the assembly at `base`, if it has any. The runtime never runs such
/// code from an assembly that can be unloaded, so the tables are read where they lie. A `flat`
/// assembly, as in a compressed single-file program, can have code only in a composite image.
void images_add(uintptr_t base, bool flat);

/// Clears its state, for a new index.
void images_reset(void);

#endif
