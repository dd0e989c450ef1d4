// Turns walked frames into the recording's, and writes each library and code record on first use.
// The caller holds the code map's lock.
#ifndef CAMEO_AGENT_CODE_CODE_RECORDS_H
#define CAMEO_AGENT_CODE_CODE_RECORDS_H

#include "agent/unwind/code_index.h"
#include "recording/writer.h"

#include <cameo.h>

recording_frame code_records_resolve(cameo_scope *s, recording_writer *writer, code_frame frame,
                                     bool is_leaf);

/// Sets the entry's `method`, the first time. That stays 0 if it cannot be named.
void code_records_describe(cameo_scope *s, code_entry *entry);

/// An id for a code record that the caller writes.
uint32_t code_records_new_id(void);

/// Carries the id of all code that is still known.
void code_records_carry(recording_writer *writer);

/// Call it before each batch of samples. Among other things it checks a few more entries for
/// generic code that an unloading has freed, and removes them.
void code_records_tick(void);

/// From now on, generic code may have been freed with no event.
void code_records_on_unload(void);

/// Frees everything.
void code_records_close(void);

#endif
