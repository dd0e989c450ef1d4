// Prints names as they arrive, with how often the kit went to the heap for each, and checks that
// each callback gives back the metadata references that it took.
#include <cameo.h>
#include <stdio.h>
#include <stdlib.h>

static _Thread_local unsigned allocations;

// The kit is linked into this library, so its calls of malloc come here.
__attribute__((visibility("hidden"))) void *malloc(size_t size)
{
    allocations++;
    return calloc(1, size);
}

// Only the main thread is logged. Another, such as the one that compiles hot methods again, would
// hold references of its own while they are counted.
static bool is_on_main_thread(cameo_scope *s)
{
    static uintptr_t main_thread;
    const uintptr_t thread = cameo_get_current_thread_id(s).value.value;
    if (!main_thread)
        main_thread = thread;
    return thread == main_thread;
}

static cameo_hr show(const char *kind, const char *name)
{
    printf("%s %u %s\n", kind, allocations, name);
    fflush(stdout);
    allocations = 0;
    return CAMEO_OK;
}

static cameo_hr on_assembly(cameo_scope *s, cameo_assembly_id id, cameo_hr status)
{
    CAMEO_CHECK(status);
    if (!is_on_main_thread(s))
        return CAMEO_OK;
    return show("assembly", CAMEO_TRY(cameo_get_assembly_info(s, id)).name);
}

static cameo_hr on_jit(cameo_scope *s, cameo_function_id id, bool safe_to_block)
{
    (void)safe_to_block;
    if (!is_on_main_thread(s))
        return CAMEO_OK;
    cameo_function_metadata method = CAMEO_TRY(cameo_get_token_and_metadata_from_function(s, id));
    return show("method", CAMEO_TRY(cameo_md_get_method_props(s, method.md, method.token)).name);
}

static cameo_hr on_dynamic_jit(cameo_scope *s, cameo_function_id id, bool safe_to_block,
                               cameo_bytes il)
{
    (void)safe_to_block, (void)il;
    if (!is_on_main_thread(s))
        return CAMEO_OK;
    return show("dynamic", CAMEO_TRY(cameo_get_dynamic_function_info(s, id)).name);
}

static cameo_hr on_thread_named(cameo_scope *s, cameo_thread_id id, const char *name)
{
    (void)id;
    return is_on_main_thread(s) ? show("thread", name) : CAMEO_OK;
}

static uint32_t references(void *object)
{
    cameo_raw_add_ref(object);
    return cameo_raw_release(object);
}

static cameo_module_id watched; // the first module
static void *watched_import;

static cameo_hr on_class(cameo_scope *s, cameo_class_id id)
{
    if (!is_on_main_thread(s))
        return CAMEO_OK;
    cameo_class_info info = CAMEO_TRY(cameo_get_class_id_info(s, id));
    if (!watched.value) {
        watched = info.module;
        CAMEO_CHECK(cameo_raw_get_module_metadata(watched, CAMEO_OPEN_READ,
                                                  &cameo_iid_metadata_import2, &watched_import));
    }
    if (info.module.value != watched.value)
        return CAMEO_OK;

    uint32_t before = references(watched_import);
    cameo_metadata md = CAMEO_TRY(cameo_get_module_metadata(s, info.module));
    printf("references %u %u\n", before, references(watched_import));
    CAMEO_CHECK(show("class", CAMEO_TRY(cameo_md_get_type_def_props(s, md, info.token)).name));
    return info.token.value % 2 ? CAMEO_OK : CAMEO_E_ABORT;
}

CAMEO_PROFILER("a3d1b9e2-07c4-4c55-9e68-2f4b8d7a1c02", .assembly_load_finished = on_assembly,
               .jit_compilation_started = on_jit,
               .dynamic_method_jit_compilation_started = on_dynamic_jit,
               .thread_name_changed = on_thread_named, .class_load_started = on_class);
