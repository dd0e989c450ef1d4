// Turns walked frames into the recording's, and writes each library and code record on first use.
// The caller holds the code map's lock.
#ifndef CAMEO_AGENT_CODE_CODE_RECORDS_H
#define CAMEO_AGENT_CODE_CODE_RECORDS_H

#include "agent/unwind/frame.h"
#include "recording/writer.h"

#include <cameo.h>

recording_frame records_resolve(cameo_scope *s, recording_writer *writer, code_frame frame,
                                bool is_leaf);

/// Carries the id of all code that is still known.
void records_carry(recording_writer *writer);

/// Call it before each batch of samples. Among other things it looks at a few more entries for
/// generic code that an unloading has freed, and removes them.
void records_tick(void);

/// From now on, generic code may have been freed without a word.
void records_note_unloading(void);

/// Frees everything.
void records_close(void);

#endif
