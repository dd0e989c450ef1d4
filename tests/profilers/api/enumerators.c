// The five enumerators, through the raw layer, which alone shows them.
#include "check.h"

#define NAMED(method) GET(cameo_text_format(s, "enumerator_" method "/%s", kind))

// `size` is the size of an item; only its first `used` bytes are not padding.
static void walk(cameo_scope *s, const char *kind, cameo_enumerator e, size_t size, size_t used)
{
    uint32_t count = 0, got = 0;
    MUST(cameo_raw_enumerator_get_count(e, &count));
    uint8_t *all = cameo_scope_alloc_array(s, count + 1, size), item[16];
    GIVES(cameo_raw_enumerator_next(e, count + 1, all, &got), CAMEO_S_FALSE);
    SHOWS(NAMED("get_count"), got == count, count >= 3);

    MUST(cameo_raw_enumerator_reset(e));
    GIVES(cameo_raw_enumerator_next(e, 1, item, &got), CAMEO_OK);
    SHOWS(NAMED("reset"), got == 1, memcmp(item, all, used) == 0);
    MUST(cameo_raw_enumerator_next(e, 1, item, &got));
    SHOWS(NAMED("next"), got == 1, memcmp(item, all + size, used) == 0, memcmp(item, all, used));

    MUST(cameo_raw_enumerator_reset(e));
    MUST(cameo_raw_enumerator_skip(e, 2));
    MUST(cameo_raw_enumerator_next(e, 1, item, &got));
    SHOWS(NAMED("skip"), got == 1, memcmp(item, all + 2 * size, used) == 0);

    cameo_enumerator copy = {0};
    MUST(cameo_raw_enumerator_clone(e, &copy));
    MUST(cameo_raw_enumerator_next(copy, 1, item, &got));
    SHOWS(NAMED("clone"), copy.object != e.object, got == 1, memcmp(item, all, used) == 0);
    cameo_raw_release(copy.object);
    cameo_raw_release(e.object);
}

// The first method of String that precompiled code has inlined more often than a buffer holds.
static cameo_method_def much_inlined(cameo_scope *s, cameo_module_id core)
{
    cameo_metadata md = GET(cameo_get_module_metadata(s, core));
    cameo_type_def string = GET(cameo_md_find_type_def_by_name(s, md, "System.String", NIL));
    CAMEO_FOR_EACH (cameo_method_def, method, GET(cameo_md_enum_methods(s, md, string))) {
        if (GET(cameo_enum_ngen_module_methods_inlining_this_method(s, core, core, method))
                .methods.count > 32)
            return method;
    }
    return (cameo_method_def){0};
}

static bool calls(cameo_scope *s, cameo_module_method caller, cameo_method_def callee)
{
    cameo_bytes body = cameo_get_il_function_body(s, caller.module, caller.method).value;
    return holds_bytes(body, &callee, sizeof callee);
}

STEP(enumerators)
{
    cameo_enumerator e = {0};
    MUST(cameo_raw_enum_modules(&e));
    walk(s, "Module", e, sizeof(cameo_module_id), sizeof(cameo_module_id));
    MUST(cameo_raw_enum_threads(&e));
    walk(s, "Thread", e, sizeof(cameo_thread_id), sizeof(cameo_thread_id));
    MUST(cameo_raw_enum_jitted_functions(&e));
    walk(s, "Function", e, sizeof(cameo_function_version), sizeof(cameo_function_id));

    cameo_module_id core = module_of(s, CLASS("String"));
    cameo_method_def inlined = much_inlined(s, core);
    CHECK(cameo_enum_ngen_module_methods_inlining_this_method(s, core, core, inlined),
          !v.incomplete, !ANY(v.methods, !EQ(it.module, core)),
          ANY(v.methods, calls(s, it, inlined)));
    cameo_bool32 incomplete;
    MUST(cameo_raw_enum_ngen_module_methods_inlining_this_method(core, core, inlined, &incomplete,
                                                                 &e));
    walk(s, "Method", e, sizeof(cameo_module_method), sizeof core + sizeof inlined);

    CHECK(cameo_enum_module_frozen_objects(s, core), v.count == 0);
    if (cameo_succeeded(cameo_raw_enumerate_non_gc_objects(&e)))
        walk(s, "Object", e, sizeof(cameo_object_id), sizeof(cameo_object_id));
}
