// Tells whether a module's metadata is still what the runtime loaded. The runtime maps an
// assembly's file, so if that is overwritten a name read from it is wrong, and if it is truncated
// the read kills the process. Calls pe.h, and the runtime through the kit. On any thread.
#ifndef CAMEO_AGENT_CODE_MODULES_H
#define CAMEO_AGENT_CODE_MODULES_H

#include <cameo.h>
#include <stdbool.h>

/// Remembers which build the module is.
void modules_add(cameo_module_id module, const cameo_module_info2 *info);

bool modules_is_intact(cameo_scope *s, cameo_module_id module);

/// Whether its own module is intact, and those of its type arguments.
bool modules_can_name(cameo_scope *s, cameo_function_id function);

/// Drops the verdicts so far, which are cached because each takes several system calls.
void modules_tick(void);

/// Frees everything.
void modules_reset(void);

#endif
