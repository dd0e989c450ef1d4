// Keeps modules from being freed while the kit looks through a list of them.
#ifndef KIT_HOST_UNLOAD_GUARD_H
#define KIT_HOST_UNLOAD_GUARD_H

#include <stdbool.h>

// Call it as a profiler is loaded.
void cameo__unload_guard_start(void);

// The ids that are listed after this gives true stay valid until cameo__allow_unloads.
bool cameo__hold_unloads(void);
void cameo__allow_unloads(void);

// For the end of ModuleUnloadStarted.
void cameo__await_module_readers(void);

// Whether any module has begun to unload. While unloads are held, none goes further than that.
bool cameo__has_unloaded(void);

#endif
