// A kit profiler that only counts: transitions; or, built with COUNT_CALLS, enters and leaves.
#include <cameo.h>
#include <stdio.h>

static unsigned long count;

static cameo_hr on_shutdown(cameo_scope *s)
{
    printf("counted %lu\n", count);
    fflush(stdout);
    return CAMEO_OK;
}

#ifdef COUNT_CALLS

static void on_call(cameo_function_id function, void *data)
{
    count++;
}

static cameo_hr on_initialize(cameo_scope *s)
{
    return cameo_hooks_install(s, &(cameo_hooks){.enter = on_call, .leave = on_call});
}

CAMEO_PROFILER("3d0c7b1e-52a4-4f69-b7d3-8e1a6c40f295", .initialize = on_initialize,
               .shutdown = on_shutdown);

#else

static cameo_hr on_transition(cameo_scope *s, cameo_function_id function,
                              cameo_transition_reason reason)
{
    count++;
    return CAMEO_OK;
}

CAMEO_PROFILER("3d0c7b1e-52a4-4f69-b7d3-8e1a6c40f295", .shutdown = on_shutdown,
               .managed_to_unmanaged_transition = on_transition,
               .unmanaged_to_managed_transition = on_transition);

#endif
