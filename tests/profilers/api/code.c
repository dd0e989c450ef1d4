// Functions and their native code: jitted, precompiled and dynamic.
#include "check.h"

static cameo_hr jit_inlining(cameo_scope *s, cameo_function_id caller, cameo_function_id callee,
                             bool *should_inline)
{
    event(__func__, "%s %s %d", function_name(s, caller), function_name(s, callee), *should_inline);
    if (EQ(caller, FUNCTION("Code.Vetoed")))
        *should_inline = false;
    return CAMEO_OK;
}

static cameo_hr jit_cached_function_search_started(cameo_scope *s, cameo_function_id function,
                                                   bool *use_precompiled)
{
    const char *name = function_name(s, function);
    event(__func__, "%s %d", name, *use_precompiled);
    if (IS(name, "GetWeeksInYear"))
        *use_precompiled = false;
    return CAMEO_OK;
}

static cameo_function_id dynamic;

static cameo_hr dynamic_method_jit_compilation_started(cameo_scope *s, cameo_function_id function,
                                                       bool safe_to_block, cameo_bytes il)
{
    if (!IS(function_name(s, function), long_name(s, "Dynamic")))
        return CAMEO_OK;
    dynamic = function;
    SHOWS(__func__, same_bytes(il, BYTES(0x1F, 42, 0x2A)));
    return event(__func__, "%zx %d", function.value, safe_to_block);
}

static void set_callbacks(cameo_profiler *profiler)
{
    profiler->jit_inlining = jit_inlining;
    profiler->jit_cached_function_search_started = jit_cached_function_search_started;
    profiler->dynamic_method_jit_compilation_started = dynamic_method_jit_compilation_started;
}

const topic code_topic = {
    .name = "code",
    .low = CAMEO_MONITOR_JIT_COMPILATION | CAMEO_MONITOR_CACHE_SEARCHES |
           CAMEO_MONITOR_FUNCTION_UNLOADS,
    .high = CAMEO_HIGH_MONITOR_DYNAMIC_FUNCTION_UNLOADS | CAMEO_HIGH_DISABLE_TIERED_COMPILATION,
    .set_callbacks = set_callbacks,
};

STEP(functions)
{
    cameo_class_id sample = CLASS("Sample"), number = CLASS("Int32");
    cameo_module_id module = module_of(s, sample);
    cameo_function_id add = FUNCTION("Sample.Add");
    CHECK(cameo_get_function_info(s, add), EQ(v.class_id, sample), EQ(v.module, module),
          EQ(v.token, METHOD("Sample.Add")));
    CHECK(cameo_get_function_from_token(s, module, TOKEN("Sample.Add")), EQ(v, add));
    CHECK(cameo_get_function_info2(s, FUNCTION("Echo<int>"), (cameo_frame_info){0}),
          EQ(v.class_id, sample), EQ(v.module, module), EQ(v.token, METHOD("Sample.Echo")),
          ONLY(v.type_args, number));
    CHECK(cameo_get_function_info2(s, FUNCTION("Generic<...>"), (cameo_frame_info){0}),
          v.type_args.count == MANY_TYPE_ARGS, !ANY(v.type_args, !EQ(it, number)));
    CHECK(cameo_get_function_from_token_and_type_args(s, module, METHOD("Sample.Echo"), sample, 1,
                                                      &number),
          EQ(v, FUNCTION("Echo<int>")));
    CHECK(cameo_get_token_and_metadata_from_function(s, add), EQ(v.token, METHOD("Sample.Add")),
          IS(GET(cameo_md_get_method_props(s, v.md, v.token)).name, "Add"));
    // ldarg.0, ldarg.1, add, ret
    CHECK(cameo_get_il_function_body(s, module, METHOD("Sample.Add")),
          same_bytes(v, tiny_body(s, BYTES(0x02, 0x03, 0x58, 0x2A))));
    CHECK(cameo_is_function_dynamic(s, add), !v);
    CHECK(cameo_enum_jitted_functions(s), v.count > 32, ANY(v, EQ(it.function, add)),
          !ANY(v, EQ(it.function, FUNCTION("Sample.NeverCalled"))));
}

static bool is_only(cameo_code_range_list ranges, cameo_bytes code)
{
    return ranges.count == 1 && ranges.items[0].start == (uintptr_t)code.data &&
           ranges.items[0].size == code.size;
}

// Wide.Steps is MANY statements of ten bytes each, and is not optimised.
static bool maps_each_statement(cameo_il_to_native_list map, cameo_bytes code)
{
    for (uint32_t offset = 0; offset < 10 * MANY; offset += 10) {
        if (!ANY(map, it.il_offset == offset && it.native_start < it.native_end &&
                          it.native_end <= code.size))
            return false;
    }
    return ANY(map, it.il_offset == (uint32_t)CAMEO_IL_OFFSET_PROLOG && it.native_start == 0);
}

STEP(native_code)
{
    cameo_function_id function = FUNCTION("Wide.Steps");
    cameo_rejit_id original = {0};
    cameo_bytes code = CHECK(cameo_get_code_info(s, function), v.size > 5 * MANY,
                             EQ(GET(cameo_get_function_from_ip(s, (uintptr_t)v.data)), function));
    uintptr_t start = (uintptr_t)code.data, last = start + code.size - 1;
    CHECK(cameo_get_code_info2(s, function), is_only(v, code));
    CHECK(cameo_get_code_info3(s, function, original), is_only(v, code));
    CHECK(cameo_get_code_info4(s, start), is_only(v, code));
    CHECK(cameo_get_native_code_start_addresses(s, function, original),
          v.count == 1 && v.items[0] == start);
    CHECK(cameo_get_function_from_ip(s, last), EQ(v, function));
    CHECK(cameo_get_function_from_ip2(s, last), EQ(v.function, function), EQ(v.rejit, original));
    CHECK(cameo_get_function_from_ip3(s, last), EQ(v.function, function), EQ(v.rejit, original));
    GIVES(cameo_get_function_from_ip(s, (uintptr_t)step_native_code), CAMEO_E_FAIL);
    GIVES(cameo_get_code_info2(s, FUNCTION("Sample.NeverCalled")), CAMEO_E_FUNCTION_NOT_COMPILED);
    CHECK(cameo_get_il_to_native_mapping(s, function), maps_each_statement(v, code));
    CHECK(cameo_get_il_to_native_mapping2(s, function, original), maps_each_statement(v, code));
    CHECK(cameo_get_il_to_native_mapping3(s, start), maps_each_statement(v, code));
}

STEP(dynamic_method)
{
    CHECK(cameo_is_function_dynamic(s, dynamic), v);
    CHECK(cameo_get_dynamic_function_info(s, dynamic), IS(v.name, long_name(s, "Dynamic")),
          EQ(v.module, module_of(s, CLASS("Sample"))),
          v.signature.size >= 3 && memcmp(v.signature.data, "\0\0\10", 3) == 0);
    uintptr_t start = (uintptr_t)GET(cameo_get_code_info(s, dynamic)).data;
    CHECK(cameo_get_function_from_ip3(s, start), EQ(v.function, dynamic));
    GIVES(cameo_get_function_from_ip(s, start), CAMEO_E_FAIL);
}
