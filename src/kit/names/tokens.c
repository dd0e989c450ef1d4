// Names metadata tokens. Calls the metadata API.
#include "kit/names/writer.h"

static cameo_hr put_data_member(name_writer *w, cameo_metadata md, cameo_type_def owner,
                                const char *name)
{
    cameo__name_put_owner(w, md, owner, (name_arguments){0});
    cameo__name_put(w, name);
    return w->hr;
}

// Writes the type that is a MemberRef's parent, and takes its arguments into `context`.
static void put_parent(name_writer *w, name_context *context, cameo_token parent)
{
    const name_context outside = {.md = context->md};
    if (cameo_token_table(parent) == CAMEO_TOKEN_TYPE_SPEC) {
        const cameo_signature_type type = cameo__name_type_spec(w, context->md, parent);
        cameo__name_put_type(w, &outside, &type);
        context->type.count = (uint32_t)type.arguments.count;
        context->type.types = type.arguments.items;
    } else {
        cameo__name_put_type_token(w, &outside, parent);
    }
    cameo__name_put(w, ".");
}

static cameo_hr put_member_ref(name_writer *w, name_context *context, cameo_member_ref token)
{
    CAMEO_LET(cameo_member_ref_props, member,
              cameo_md_get_member_ref_props(w->scope, context->md, token));
    const uint32_t table = cameo_token_table(member.parent);
    if (table == CAMEO_TOKEN_METHOD_DEF) { // One call of a method with variable arguments.
        cameo__name_put_method_def(w, context, member.parent);
        return CAMEO_OK;
    }
    if (table != CAMEO_TOKEN_MODULE_REF && !cameo_token_is_nil(member.parent))
        put_parent(w, context, member.parent);
    if (member.signature.size > 0 && member.signature.data[0] == CAMEO_CALLCONV_FIELD)
        cameo__name_put(w, member.name);
    else
        cameo__name_put_method(w, context, member.name, member.signature, (cameo_token){0});
    return CAMEO_OK;
}

// Writes a MethodDef, MemberRef or MethodSpec.
static cameo_hr put_callable(name_writer *w, cameo_metadata md, cameo_token token)
{
    // A generic argument's own `!0` belongs to the code that uses the token, which is unknown.
    const name_context outside = {.md = md};
    name_context context = {
        .md = md, .type.types_context = &outside, .method.types_context = &outside};
    if (cameo_token_table(token) == CAMEO_TOKEN_METHOD_SPEC) {
        CAMEO_LET(cameo_method_spec_props, spec,
                  cameo_md_get_method_spec_props(w->scope, md, cameo_as_method_spec(token)));
        CAMEO_LET(cameo_signature, arguments, cameo_signature_parse(w->scope, spec.signature));
        context.method.count = (uint32_t)arguments.types.count;
        context.method.types = arguments.types.items;
        token = spec.generic_method;
    }
    if (cameo_token_table(token) == CAMEO_TOKEN_MEMBER_REF)
        return put_member_ref(w, &context, cameo_as_member_ref(token));
    cameo__name_put_method_def(w, &context, token);
    return CAMEO_OK;
}

static cameo_hr put_token(name_writer *w, cameo_module_id module, cameo_token token)
{
    cameo_scope *s = w->scope;
    CAMEO_LET(cameo_metadata, md, cameo_get_module_metadata(s, module));
    if (!cameo_md_is_valid_token(s, md, token))
        return CAMEO_E_INVALIDARG;

    switch (cameo_token_table(token)) {
    case CAMEO_TOKEN_TYPE_DEF:
        cameo__name_put_type_def(w, md, token, (name_arguments){0});
        return CAMEO_OK;
    case CAMEO_TOKEN_TYPE_REF:
    case CAMEO_TOKEN_TYPE_SPEC:
        cameo__name_put_type_token(w, &(name_context){.md = md}, token);
        return CAMEO_OK;
    case CAMEO_TOKEN_METHOD_DEF:
    case CAMEO_TOKEN_MEMBER_REF:
    case CAMEO_TOKEN_METHOD_SPEC:
        return put_callable(w, md, token);
    case CAMEO_TOKEN_FIELD_DEF: {
        CAMEO_LET(cameo_field_props, field,
                  cameo_md_get_field_props(s, md, cameo_as_field_def(token)));
        return put_data_member(w, md, field.type, field.name);
    }
    case CAMEO_TOKEN_PROPERTY: {
        CAMEO_LET(cameo_property_props, property,
                  cameo_md_get_property_props(s, md, cameo_as_property_def(token)));
        return put_data_member(w, md, property.type, property.name);
    }
    case CAMEO_TOKEN_EVENT: {
        CAMEO_LET(cameo_event_props, event,
                  cameo_md_get_event_props(s, md, cameo_as_event_def(token)));
        return put_data_member(w, md, event.type, event.name);
    }
    default:
        return CAMEO_E_INVALIDARG;
    }
}

cameo_string_result cameo_token_name(cameo_scope *s, cameo_module_id module, cameo_token token)
{
    name_writer w;
    cameo__name_begin(&w, s);
    name_ok(&w, put_token(&w, module, token));
    return cameo__name_end(&w, __func__);
}
