// Finds the precompiled code of a ReadyToRun image. The image is not trusted, and need not be there
// at all: it is read through memory.h.
#ifndef CAMEO_AGENT_CODE_READY_TO_RUN_H
#define CAMEO_AGENT_CODE_READY_TO_RUN_H

#include "agent/unwind/pdata.h"

typedef struct {
    uintptr_t start, end; // of the executable sections
    pdata_table functions;
    /// If `functions` is empty and this is not, the code is in the composite image of this name.
    char owner[128];
    bool is_composite;
} ready_to_run_code;

/// False if there is no image with a ReadyToRun header at `base`. A flat one, laid out as in its
/// file, has no `functions`: they are never run.
bool ready_to_run_read(uintptr_t base, bool flat, ready_to_run_code *code);

#endif
