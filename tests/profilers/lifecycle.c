// One library with several profilers, chosen by $PROFILER in a hand-written DllGetClassObject.
#include <cameo.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static atomic_int jitted;

static cameo_hr count_jit(cameo_scope *s, cameo_function_id function, bool safe_to_block)
{
    (void)s, (void)function, (void)safe_to_block;
    jitted++;
    return CAMEO_OK;
}

static cameo_hr print_state(cameo_scope *s)
{
    cameo_event_mask mask = CAMEO_TRY(cameo_get_event_mask2(s));
    printf("mask %x %x\njitted %d\n", mask.low, mask.high, jitted);
    fflush(stdout);
    return CAMEO_OK;
}

static cameo_hr ask_for_decisions(cameo_scope *s)
{
    return cameo_set_event_mask(s, CAMEO_MONITOR_JIT_COMPILATION | CAMEO_MONITOR_CACHE_SEARCHES);
}

static cameo_hr refuse_precompiled(cameo_scope *s, cameo_function_id function, bool *use)
{
    (void)s, (void)function;
    *use = false;
    return CAMEO_OK;
}

static cameo_hr add_snapshots(cameo_scope *s)
{
    return cameo_event_mask_add(s, CAMEO_ENABLE_STACK_SNAPSHOT, 0);
}

static cameo_hr ask_for_nothing(cameo_scope *s)
{
    return cameo_set_event_mask(s, CAMEO_MONITOR_NONE);
}

static cameo_hr nothing(cameo_scope *s)
{
    (void)s;
    return CAMEO_OK;
}

static cameo_hr allocated(cameo_scope *s, cameo_object_id object, cameo_class_id class_id)
{
    (void)s, (void)object, (void)class_id;
    return CAMEO_OK;
}

static cameo_hr fail_in_a_call(cameo_scope *s, cameo_class_id id)
{
    (void)id;
    cameo_assembly_info_result none = cameo_get_assembly_info(s, (cameo_assembly_id){0});
    return *none.value.name || none.value.module.value ? CAMEO_E_UNEXPECTED : none.hr;
}

static cameo_hr fail(cameo_scope *s)
{
    (void)s;
    return CAMEO_E_FAIL;
}

static cameo_hr notification_only(cameo_scope *s, bool *yes)
{
    *yes = cameo_hr_equal(cameo_get_event_mask(s).hr, CAMEO_E_NOT_LOADED);
    return CAMEO_OK;
}

static void own_log(const char *line)
{
    printf("log: %s\n", line);
}

static const struct {
    const char *name;
    cameo_profiler profiler;
} choices[] = {
    {"counts", {.jit_compilation_started = count_jit}},
    {"undecided", {.initialize = ask_for_decisions, .jit_compilation_started = count_jit}},
    {"vetoes",
     {.jit_cached_function_search_started = refuse_precompiled,
      .jit_compilation_started = count_jit}},
    {"derives",
     {.initialize = add_snapshots,
      .garbage_collection_finished = nothing,
      .exception_catcher_leave = nothing}},
    {"unmonitored", {.initialize = ask_for_nothing, .jit_compilation_started = count_jit}},
    {"noisy", {.class_load_started = fail_in_a_call}},
    {"logs", {.log = own_log, .class_load_started = fail_in_a_call}},
    {"fails", {.initialize = fail}},
    {"second",
     {.load_as_notification_only = notification_only,
      .object_allocated = allocated,
      .jit_compilation_started = count_jit}},
};

CAMEO_ENTRY_POINT(clsid, iid, out)
{
    const char *name = getenv("PROFILER");
    for (size_t i = 0; name && i < sizeof choices / sizeof *choices; i++) {
        if (strcmp(choices[i].name, name) != 0)
            continue;
        cameo_profiler profiler = choices[i].profiler;
        profiler.guid = CAMEO_GUID("{A3D1B9E2-07C4-4C55-9E68-2F4B8D7A1C03}");
        profiler.shutdown = print_state;
        return cameo_profiler_get_class_object(&profiler, clsid, iid, out);
    }
    return CAMEO_E_PROFILER_CANCEL_ACTIVATION;
}
