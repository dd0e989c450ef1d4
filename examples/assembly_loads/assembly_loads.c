// A CLR profiler that prints each assembly as it loads.
#include <cameo.h>
#include <stdio.h>

static cameo_hr on_initialize(cameo_scope *s)
{
    printf("Initialize: ICorProfilerInfo%d\n", cameo_info_version(s));
    fflush(stdout); // keeps these lines in step with the program's own, even through a pipe
    if (cameo_info_version(s) < 5)
        return CAMEO_E_RUNTIME_TOO_OLD;
    return cameo_set_event_mask(s, CAMEO_MONITOR_ASSEMBLY_LOADS);
}

static cameo_hr on_assembly_loaded(cameo_scope *s, cameo_assembly_id id, cameo_hr status)
{
    CAMEO_CHECK(status);
    cameo_assembly_info assembly = CAMEO_TRY(cameo_get_assembly_info(s, id));
    printf("AssemblyLoadFinished: %s\n", assembly.name);
    fflush(stdout);
    return CAMEO_OK;
}

static cameo_hr on_shutdown(cameo_scope *s)
{
    (void)s;
    printf("Shutdown\n");
    fflush(stdout);
    return CAMEO_OK;
}

CAMEO_PROFILER("6b1f3c52-9d0e-4a77-8c21-5e4d7a90b3f6", .initialize = on_initialize,
               .assembly_load_finished = on_assembly_loaded, .shutdown = on_shutdown);
