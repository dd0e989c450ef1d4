// Keeps the runtime from reading the statics of a dead module: one that a collection has found to
// be garbage, and that has yet to unload. The runtime's walk reads them though they are gone, and
// the program crashes. No module may unload meanwhile.
#ifndef CAMEO_AGENT_SNAPSHOT_DEAD_MODULES_H
#define CAMEO_AGENT_SNAPSHOT_DEAD_MODULES_H

#include <cameo.h>

/// Call it before listing the modules.
void dead_modules_watch(bool is_on);

/// Each module that is listed or loads while they are watched. On any thread.
void dead_modules_add(cameo_module_id module, const cameo_module_info2 *info);

/// False if this runtime's tables differ, so that none could be hidden.
bool dead_modules_prepare(cameo_scope *s);

/// In the pause, after the collection and before its walk. False if memory ran out.
bool dead_modules_hide(void);

bool dead_modules_is_hidden(cameo_module_id module);

/// Before the pause ends.
void dead_modules_restore(void);

#endif
