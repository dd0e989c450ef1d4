// Pauses after every second module's unloading, so that an attach finds the first one destroyed
// and its code not yet freed.
#include <cameo.h>
#include <stdio.h>
#include <unistd.h>

static cameo_hr module_unload_finished(cameo_scope *s, cameo_module_id module, cameo_hr status)
{
    (void)s;
    (void)module;
    (void)status;
    static unsigned count; // only the finalizer thread unloads
    if (++count % 2 == 0) {
        printf("unloaded a second module\n");
        fflush(stdout);
        usleep(500000);
    }
    return CAMEO_OK;
}

CAMEO_PROFILER("5f0b7c52-91e4-4d37-8a6c-3e2d1b9f4a70",
               .module_unload_finished = module_unload_finished);
