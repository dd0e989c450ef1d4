// Writes methods: by function id and by MethodDef. Calls ICorProfilerInfo and the metadata API.
#include "kit/names/writer.h"

#include <string.h>

// Conversions alone are overloaded on what they return, so C# names them after it.
static const char *conversion_of(const char *name)
{
    static const char *const conversions[][2] = {
        {"op_Implicit", "implicit operator "},
        {"op_Explicit", "explicit operator "},
        {"op_CheckedExplicit", "explicit operator checked "},
    };
    for (size_t i = 0; i < sizeof conversions / sizeof *conversions; i++) {
        if (strcmp(name, conversions[i][0]) == 0)
            return conversions[i][1];
    }
    return NULL;
}

static bool has_attribute(cameo_scope *s, cameo_metadata md, cameo_param_def parameter,
                          const char *name)
{
    return cameo_hr_equal(
        cameo_md_get_custom_attribute_by_name(s, md, CAMEO_TOKEN(parameter), name).hr, CAMEO_OK);
}

// A signature says only "by reference". The rest is in the parameter's row, which may be absent.
static const char *passing_of(cameo_scope *s, cameo_metadata md, cameo_token method, uint32_t index)
{
    if (cameo_token_is_nil(method))
        return "ref ";
    const cameo_param_def_result row =
        cameo_md_get_param_for_method_index(s, md, cameo_as_method_def(method), index + 1);
    if (cameo_failed(row.hr))
        return "ref ";
    const uint32_t direction =
        cameo_md_get_param_props(s, md, row.value).value.flags & (CAMEO_PARAM_IN | CAMEO_PARAM_OUT);
    if (direction == CAMEO_PARAM_OUT)
        return "out ";
    if (!(direction & CAMEO_PARAM_IN))
        return "ref ";
    if (has_attribute(s, md, row.value, "System.Runtime.CompilerServices.IsReadOnlyAttribute"))
        return "in ";
    if (has_attribute(s, md, row.value,
                      "System.Runtime.CompilerServices.RequiresLocationAttribute"))
        return "ref readonly ";
    return "ref ";
}

static void put_parameters(name_writer *w, const name_context *context,
                           const cameo_signature *signature, cameo_token definition)
{
    cameo__name_put(w, "(");
    const uint32_t fixed = (uint32_t)signature->types.count - signature->vararg_count;
    for (uint32_t i = 0; i < fixed && name_ok(w, CAMEO_OK); i++) {
        cameo__name_put(w, i > 0 ? ", " : "");
        const cameo_signature_type *type = cameo_signature_unmodified(&signature->types.items[i]);
        if (type->element == CAMEO_ELEMENT_TYPE_BYREF) {
            const cameo_mark mark = cameo_scope_mark(w->scope);
            cameo__name_put(w, passing_of(w->scope, context->md, definition, i));
            cameo_scope_reset(w->scope, mark);
            type = type->inner;
        }
        cameo__name_put_type(w, context, type);
    }
    if ((signature->convention & CAMEO_CALLCONV_MASK) == CAMEO_CALLCONV_VARARG)
        cameo__name_put(w, fixed > 0 ? ", __arglist" : "__arglist");
    cameo__name_put(w, ")");
}

void cameo__name_put_method(name_writer *w, name_context *context, const char *name,
                            cameo_bytes blob, cameo_token definition)
{
    const cameo_signature_result signature = cameo_signature_parse(w->scope, blob);
    if (!name_ok(w, signature.hr))
        return;
    context->method.md = context->md;
    context->method.owner = definition;

    const char *conversion = conversion_of(name);
    cameo__name_put(w, conversion ? conversion : name);
    if (conversion)
        cameo__name_put_type(w, context, &signature.value.type);
    cameo__name_put_arguments(w, &context->method, 0, signature.value.generic_count, "!!");
    put_parameters(w, context, &signature.value, definition);
}

void cameo__name_put_method_def(name_writer *w, name_context *context, cameo_token token)
{
    const cameo_method_props_result method =
        cameo_md_get_method_props(w->scope, context->md, cameo_as_method_def(token));
    if (!name_ok(w, method.hr))
        return;
    context->type = cameo__name_put_owner(w, context->md, method.value.type, context->type);
    cameo__name_put_method(w, context, method.value.name, method.value.signature, token);
}

static cameo_hr put_dynamic_method(name_writer *w, cameo_function_id id)
{
    CAMEO_LET(cameo_dynamic_function_info, info, cameo_get_dynamic_function_info(w->scope, id));
    CAMEO_LET(cameo_metadata, md, cameo_get_module_metadata(w->scope, info.module));
    name_context context = {.md = md, .from_runtime = true};
    cameo__name_put_method(w, &context, info.name, info.signature, (cameo_token){0});
    return CAMEO_OK;
}

static cameo_hr put_function(name_writer *w, cameo_function_id id)
{
    cameo_scope *s = w->scope;
    CAMEO_LET(cameo_function_info2, info, cameo_get_function_info2(s, id, (cameo_frame_info){0}));
    if (cameo_token_is_nil(CAMEO_TOKEN(info.token)))
        return put_dynamic_method(w, id);

    CAMEO_LET(cameo_metadata, md, cameo_get_module_metadata(s, info.module));
    name_context context = {.md = md};
    context.method.count = (uint32_t)info.type_args.count;
    context.method.classes = info.type_args.items;
    if (info.class_id.value)
        CAMEO_CHECK(cameo__name_class_arguments(s, info.class_id, &context.type));
    cameo__name_put_method_def(w, &context, CAMEO_TOKEN(info.token));
    return CAMEO_OK;
}

cameo_string_result cameo_function_name(cameo_scope *s, cameo_function_id id)
{
    name_writer w;
    cameo__name_begin(&w, s);
    name_ok(&w, put_function(&w, id));
    return cameo__name_end(&w, __func__);
}
