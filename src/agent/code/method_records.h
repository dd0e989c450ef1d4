// Asks the runtime to name sampled methods, while they are still alive, and holds the method and
// module records until they can be written.
//
// The caller holds the code map's lock, which ModuleUnloadStarted also takes: that is what keeps
// the runtime's ids valid here.
#ifndef CAMEO_AGENT_CODE_METHOD_RECORDS_H
#define CAMEO_AGENT_CODE_METHOD_RECORDS_H

#include "recording/writer.h"

#include <cameo.h>

/// The recording's id for a method that is alive, or 0.
uint32_t method_records_id(cameo_scope *s, cameo_function_id function);

/// A new id for a method of a module that is loaded, or 0.
uint32_t method_records_add(cameo_scope *s, const char *name, cameo_module_id module,
                            cameo_method_def token);

/// A new id for a dynamic method, or 0.
uint32_t method_records_add_dynamic(const char *name);

/// Writes the method and module records that are pending.
void method_records_write(recording_writer *writer);

/// For when a module is unloaded: the runtime will use ids again.
void method_records_clear_ids(void);

/// Frees everything.
void method_records_close(void);

#endif
