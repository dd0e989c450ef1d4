// New IL at first JIT and by ReJIT. The program confirms what its methods then return.
#include "check.h"

// All of a new body stands for this offset of the old one.
static const cameo_il_map to_offset_70 = {.old_offset = 70, .new_offset = 0, .accurate = true};

// `call`, then `ldc.i4.1; add; ret`, so that it is no tail call.
#define CALL_PLUS_ONE(name) BYTES(0x28, LITTLE_ENDIAN_32(published(name)), 0x17, 0x58, 0x2A)
#define RETURN_42 BYTES(0x1F, 42, 0x2A)

static cameo_hr jit_compilation_started(cameo_scope *s, cameo_function_id function, bool safe)
{
    (void)safe;
    if (!EQ(function, FUNCTION("Rewrite.AtFirstJit")))
        return CAMEO_OK;
    set_body(s, module_of(s, CLASS("Rewrite")), METHOD("Rewrite.AtFirstJit"),
             CALL_PLUS_ONE("Rewrite.CallersOffset"));
    MUST(cameo_set_il_instrumented_code_map(s, function, true, 1, &to_offset_70));
    return CAMEO_OK;
}

static cameo_hr get_rejit_parameters(cameo_scope *s, cameo_module_id module,
                                     cameo_method_def method, cameo_function_control control)
{
    const char *name = name_of(s, module, CAMEO_TOKEN(method));
    event(__func__, "%s", name);
    if (IS(name, "Refused"))
        return CAMEO_E_ABORT;
    if (IS(name, "Unoptimised")) {
        MUST(cameo_control_set_codegen_flags(s, control, CAMEO_CODEGEN_DISABLE_ALL_OPTIMIZATIONS));
    } else if (IS(name, "Mapped")) {
        cameo_bytes body = tiny_body(s, CALL_PLUS_ONE("Rewrite.CallersOffset"));
        MUST(cameo_control_set_il_function_body(s, control, body));
        MUST(cameo_control_set_il_instrumented_code_map(s, control, 1, &to_offset_70));
    } else {
        MUST(cameo_control_set_il_function_body(s, control, tiny_body(s, RETURN_42)));
    }
    return CAMEO_OK;
}

static void set_callbacks(cameo_profiler *profiler)
{
    profiler->jit_compilation_started = jit_compilation_started;
    profiler->get_rejit_parameters = get_rejit_parameters;
}

const topic rewrite_topic = {
    .name = "rewrite",
    .low = CAMEO_MONITOR_JIT_COMPILATION | CAMEO_ENABLE_REJIT,
    .high = CAMEO_HIGH_DISABLE_TIERED_COMPILATION,
    .set_callbacks = set_callbacks,
};

STEP(rejit)
{
    cameo_module_id module = module_of(s, CLASS("Rewrite"));
    cameo_module_id modules[] = {module, module, module, module};
    cameo_method_def methods[] = {METHOD("Rewrite.Replaced"), METHOD("Rewrite.Mapped"),
                                  METHOD("Rewrite.Unoptimised"), METHOD("Rewrite.Refused")};
    MUST(cameo_request_rejit(s, 4, modules, methods));
    cameo_method_def inlined = METHOD("Rewrite.Inlined");
    GIVES(cameo_request_rejit_with_inliners(s, 0, 1, modules, &inlined), CAMEO_E_INVALIDARG);
    MUST(cameo_request_rejit_with_inliners(s, CAMEO_REJIT_BLOCK_INLINING, 1, modules, &inlined));
}

// Before .NET 11 the original version is among a function's, as zero.
static size_t originals(cameo_scope *s)
{
    return cameo_get_runtime_information(s).value.major < 11;
}

STEP(versions)
{
    cameo_function_id function = FUNCTION("Rewrite.Replaced");
    cameo_rejit_id_list ids = CHECK(cameo_get_rejit_ids(s, function), v.count == 1 + originals(s),
                                    ANY(v, it.value == 0) == originals(s));
    cameo_rejit_id id = {ids.items[0].value | ids.items[ids.count - 1].value};
    event("version", "%zx", id.value);
    uintptr_t first = GET(cameo_get_code_info3(s, function, (cameo_rejit_id){0})).items[0].start;
    uintptr_t start = GET(cameo_get_code_info3(s, function, id)).items[0].start;
    CHECK(cameo_get_native_code_start_addresses(s, function, id), start != first,
          v.count == 1 && v.items[0] == start);
    CHECK(cameo_get_function_from_ip2(s, start), EQ(v.function, function), EQ(v.rejit, id));
    CHECK(cameo_enum_jitted_functions2(s), ANY(v, EQ(it.function, function) && EQ(it.rejit, id)));
}

STEP(revert)
{
    cameo_module_id module = module_of(s, CLASS("Rewrite"));
    cameo_method_def method = METHOD("Rewrite.Replaced");
    GIVES(GET(cameo_request_revert(s, 1, &module, &method)).items[0], CAMEO_OK);
}

STEP(rejit_often)
{
    cameo_module_id module = module_of(s, CLASS("Rewrite"));
    cameo_method_def method = METHOD("Rewrite.Replaced");
    MUST(cameo_request_rejit(s, 1, &module, &method));
}

STEP(many_versions)
{
    CHECK(cameo_get_rejit_ids(s, FUNCTION("Rewrite.Replaced")), v.count == 71 + originals(s));
}
