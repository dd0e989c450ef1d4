// Asks the runtime what sampled code is, while that code is still alive, and holds the method and
// module records until they can be written.
//
// The caller holds the code map's lock, which ModuleUnloadStarted also takes: that is what keeps
// the runtime's ids good here.
#ifndef CAMEO_AGENT_CODE_METHOD_RECORDS_H
#define CAMEO_AGENT_CODE_METHOD_RECORDS_H

#include "agent/unwind/code_index.h"
#include "recording/writer.h"

#include <cameo.h>

/// Sets the entry's `method`, the first time. That stays 0 if it cannot be named.
void describe_code(cameo_scope *s, code_entry *entry);

/// A described entry, for the caller to free, for the function of `image` that holds `address`. It
/// runs from the start of the method to the end of that function, which may be a funclet. NULL if
/// the runtime knows of no method there.
code_entry *describe_precompiled(cameo_scope *s, const code_entry *image,
                                 const pdata_function *function);

/// The recording's id for a method that is alive, or 0.
uint32_t describe_method(cameo_scope *s, cameo_function_id function);

/// Writes the method and module records that are waiting.
void describe_write(recording_writer *writer);

/// For when a module is unloaded: the runtime will use ids again.
void describe_forget_ids(void);

/// Frees everything.
void describe_close(void);

#endif
