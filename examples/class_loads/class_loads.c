// Prints each class as it loads. Three calls in a row can fail: CAMEO_TRY returns the first
// failure, which the kit logs. The scope releases the metadata and the name on every path.
#include <cameo.h>
#include <stdio.h>

static cameo_hr on_class_loading(cameo_scope *s, cameo_class_id id)
{
    cameo_class_info info = CAMEO_TRY(cameo_get_class_id_info(s, id));
    if (!info.module.value) // an array, which has no metadata
        return CAMEO_OK;
    cameo_metadata md = CAMEO_TRY(cameo_get_module_metadata(s, info.module));
    cameo_type_def_props type = CAMEO_TRY(cameo_md_get_type_def_props(s, md, info.token));
    printf("ClassLoadStarted: %s\n", cameo_to_printable(s, type.name).value);
    fflush(stdout);
    return CAMEO_OK;
}

// With no initialize to set an event mask, the kit derives one from the callbacks given.
CAMEO_PROFILER("0e7c9a14-52b3-4d68-b1f7-3a8d6c25e940", .class_load_started = on_class_loading);
