// Tells whether a module is loaded, and whether its metadata is still what the runtime loaded. The
// runtime maps an assembly's file, so if that is overwritten a name read from it is wrong, and if
// it is truncated the read kills the process. Calls pe.h, and the runtime through the kit. On any
// thread.
#ifndef CAMEO_AGENT_CODE_MODULES_H
#define CAMEO_AGENT_CODE_MODULES_H

#include <cameo.h>
#include <stdbool.h>

/// Remembers which build the module is.
void modules_add(cameo_module_id module, const cameo_module_info2 *info);

/// As it begins to unload.
void modules_remove(cameo_module_id module);

typedef enum {
    MODULE_ABSENT, ///< Or unloading, or no module at all.
    MODULE_PERMANENT,
    MODULE_COLLECTIBLE,
} module_lifetime;

module_lifetime modules_lifetime(cameo_module_id module);

/// The first permanent module whose file is `name`.dll, or 0.
cameo_module_id modules_find(const char *name);

bool modules_is_intact(cameo_scope *s, cameo_module_id module);

/// Whether its own module is intact, and those of its type arguments.
bool modules_can_name(cameo_scope *s, cameo_function_id function);

bool modules_can_name_class(cameo_scope *s, cameo_class_id id);

/// Drops the verdicts so far, which are cached because each takes several system calls.
void modules_tick(void);

/// Frees everything.
void modules_reset(void);

#endif
