// Makes an unloading wait for readers of the list of modules. A module is off the runtime's list by
// its ModuleUnloadStarted, and is freed after it. So that callback need only wait for those who
// listed the modules earlier.
#include "kit/host/unload_guard.h"

#include "kit/base/gate.h"
#include "kit/base/runtime.h"
#include "kit/host/event_mask.h"

enum {
    OLDEST_SUPPORTED = 12
};

static cameo__gate gate;
static atomic_bool has_unloaded;

void cameo__unload_guard_start(void)
{
    if (cameo__runtime.version >= OLDEST_SUPPORTED)
        cameo_hr_ignore(cameo__add_own_flags(CAMEO_MONITOR_MODULE_LOADS));
}

bool cameo__hold_unloads(void)
{
    return cameo__gate_enter(&gate);
}

void cameo__allow_unloads(void)
{
    cameo__gate_leave(&gate);
}

bool cameo__has_unloaded(void)
{
    return has_unloaded;
}

void cameo__await_module_readers(void)
{
    has_unloaded = true;
    cameo__gate_close(&gate);
    cameo__gate_open(&gate);
}
