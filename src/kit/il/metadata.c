// Ties a list to a real method: its signature, its locals, and what its tokens mean.
// Calls the runtime's metadata, the signature parser and builder, the decoder and the checker.
#include "kit/il/metadata.h"

#include "kit/il/check.h"

#include <cameo/metadata.h>
#include <string.h>

// MethodImplAttributes.Async, from .NET 10: the body returns the task's result, not the task.
enum {
    IMPL_RUNTIME_ASYNC = 0x2000
};

static bool token_exists(cameo_il *il, cameo_token token)
{
    return !cameo_token_is_nil(token) && cameo_md_is_valid_token(il->scope, il->method.md, token);
}

cameo_hr cameo__il_callee(cameo_il *il, cameo_token token, il_callee *callee)
{
    cameo_scope *s = il->scope;
    cameo_metadata md = il->method.md;
    *callee = (il_callee){0};
    if (!token_exists(il, token))
        return CAMEO_E_INVALIDPROGRAM;
    if (cameo_token_table(token) == CAMEO_TOKEN_METHOD_SPEC) {
        CAMEO_LET(cameo_method_spec_props, spec,
                  cameo_md_get_method_spec_props(s, md, cameo_as_method_spec(token)));
        callee->type_arguments = spec.signature;
        token = spec.generic_method;
    }
    if (cameo_token_table(token) == CAMEO_TOKEN_METHOD_DEF) {
        CAMEO_LET(cameo_method_props, method,
                  cameo_md_get_method_props(s, md, cameo_as_method_def(token)));
        callee->signature = method.signature;
        callee->owner = CAMEO_TOKEN(method.type);
    } else if (cameo_token_table(token) == CAMEO_TOKEN_MEMBER_REF) {
        CAMEO_LET(cameo_member_ref_props, member,
                  cameo_md_get_member_ref_props(s, md, cameo_as_member_ref(token)));
        callee->signature = member.signature;
        callee->owner = member.parent;
    } else {
        CAMEO_LET(cameo_bytes, site,
                  cameo_md_get_sig_from_token(s, md, cameo_as_signature_token(token)));
        callee->signature = site;
    }
    return CAMEO_OK;
}

cameo_signature_type_result cameo__il_type_spec(cameo_il *il, cameo_token token)
{
    cameo_bytes_result blob =
        cameo_md_get_type_spec_from_token(il->scope, il->method.md, cameo_as_type_spec(token));
    if (cameo_failed(blob.hr))
        return (cameo_signature_type_result){.hr = blob.hr};
    return cameo_signature_parse_type(il->scope, blob.value);
}

bool cameo__il_is_value_type(cameo_il *il, cameo_type_def type)
{
    cameo_scope *s = il->scope;
    cameo_metadata md = il->method.md;
    cameo_type_def_props_result own = cameo_md_get_type_def_props(s, md, type);
    cameo_token base = own.value.extends;
    if (!cameo__il_check_status(il, own.hr, "read a type") || cameo_token_is_nil(base) ||
        cameo_token_table(base) == CAMEO_TOKEN_TYPE_SPEC ||
        strcmp(own.value.name, "System.Enum") == 0)
        return false;
    const char *name = cameo_token_table(base) == CAMEO_TOKEN_TYPE_DEF
                           ? cameo_md_get_type_def_props(s, md, cameo_as_type_def(base)).value.name
                           : cameo_md_get_type_ref_props(s, md, cameo_as_type_ref(base)).value.name;
    if (!*name)
        cameo__il_fail(il, CAMEO_E_BADMETADATA, "cannot read the base type of %s", own.value.name);
    return strcmp(name, "System.ValueType") == 0 || strcmp(name, "System.Enum") == 0;
}

static bool returns_value(const cameo_signature *signature)
{
    return cameo_signature_unmodified(&signature->type)->element != CAMEO_ELEMENT_TYPE_VOID;
}

static cameo_hr read_call_shape(cameo_il *il, cameo_token token, il_call_shape *shape)
{
    il_callee callee;
    CAMEO_CHECK(cameo__il_callee(il, token, &callee));
    CAMEO_LET(cameo_signature, signature, cameo_signature_parse(il->scope, callee.signature));
    unsigned kind = signature.convention & CAMEO_CALLCONV_MASK;
    if (kind > CAMEO_CALLCONV_VARARG && kind != CAMEO_CALLCONV_UNMANAGED &&
        kind != CAMEO_CALLCONV_NATIVEVARARG)
        return CAMEO_E_INVALIDPROGRAM;
    *shape = (il_call_shape){(uint32_t)signature.types.count, il_has_implicit_this(&signature),
                             returns_value(&signature)};
    return CAMEO_OK;
}

static bool call_shape(cameo_il *il, cameo_token token, il_call_shape *shape)
{
    cameo_mark mark = cameo_scope_mark(il->scope);
    cameo_hr hr = read_call_shape(il, token, shape);
    cameo_scope_reset(il->scope, mark);
    if (cameo_hr_equal(hr, CAMEO_E_OUTOFMEMORY))
        cameo__il_check_status(il, hr, "read a call's signature");
    return cameo_succeeded(hr);
}

bool cameo__il_can_emit(cameo_il *il)
{
    if (il->emitter.emit || !il_ok(il))
        return il_ok(il);
    cameo_emitter_result opened = cameo_get_module_emitter(il->scope, il->method.module);
    il->emitter = opened.value;
    return cameo__il_check_status(il, opened.hr, "open the module's metadata for writing");
}

cameo_token cameo__il_define_signature(cameo_il *il, const cameo_signature *signature)
{
    cameo_bytes_result blob = cameo_signature_build(il->scope, signature);
    if (!cameo__il_check_status(il, blob.hr, "build a signature") || !cameo__il_can_emit(il))
        return (cameo_token){0};
    cameo_signature_token_result token =
        cameo_emit_get_token_from_sig(il->scope, il->emitter, blob.value);
    cameo__il_check_status(il, token.hr, "add a signature");
    return CAMEO_TOKEN(token.value);
}

// The locals that the method came with.
static cameo_hr read_locals(cameo_il *il, cameo_signature *locals)
{
    *locals = (cameo_signature){.convention = CAMEO_CALLCONV_LOCAL_SIG};
    if (cameo_token_is_nil(il->locals_token))
        return CAMEO_OK;
    if (!cameo__il_token_fits(il, OPERAND_SIGNATURE, il->locals_token))
        return CAMEO_E_INVALIDPROGRAM;
    CAMEO_LET(cameo_bytes, blob,
              cameo_md_get_sig_from_token(il->scope, il->method.md,
                                          cameo_as_signature_token(il->locals_token)));
    CAMEO_LET(cameo_signature, parsed, cameo_signature_parse(il->scope, blob));
    *locals = parsed;
    return parsed.convention == CAMEO_CALLCONV_LOCAL_SIG ? CAMEO_OK : CAMEO_E_INVALIDPROGRAM;
}

static cameo_token define_locals(cameo_il *il)
{
    cameo_signature locals;
    cameo_signature_type *types = cameo__il_alloc(il, il->method.local_count, sizeof *types);
    if (!types || !cameo__il_check_status(il, read_locals(il, &locals), "read the locals"))
        return (cameo_token){0};
    for (uint32_t n = 0; n < locals.types.count; n++)
        types[n] = locals.types.items[n];
    for (const il_local *local = il->first_added_local; local; local = local->next) {
        cameo_signature_type_result type = cameo_signature_parse_type(il->scope, local->type);
        if (!cameo__il_check_status(il, type.hr, "read a new local's type"))
            return (cameo_token){0};
        if (cameo_signature_unmodified(&type.value)->element == CAMEO_ELEMENT_TYPE_VOID)
            cameo__il_fail(il, CAMEO_E_INVALIDARG, "a local cannot be void");
        types[locals.types.count++] = type.value;
    }
    locals.types.items = types;
    return cameo__il_define_signature(il, &locals);
}

static cameo_hr describe_method(cameo_il *il)
{
    cameo_scope *s = il->scope;
    cameo_il_method *method = &il->method;
    CAMEO_LET(cameo_metadata, md, cameo_get_module_metadata(s, method->module));
    method->md = md;
    if (!token_exists(il, CAMEO_TOKEN(method->token)))
        return CAMEO_E_INVALIDARG;
    CAMEO_LET(cameo_method_props, props, cameo_md_get_method_props(s, md, method->token));
    CAMEO_LET(cameo_signature, signature, cameo_signature_parse(s, props.signature));
    const cameo_signature_type *result = cameo_signature_unmodified(&signature.type);
    il->return_type = result->bytes;
    il->runtime_async = props.impl_flags & IMPL_RUNTIME_ASYNC;
    bool plain_task = il->runtime_async && (result->element == CAMEO_ELEMENT_TYPE_CLASS ||
                                            result->element == CAMEO_ELEMENT_TYPE_VALUETYPE);
    method->signature = props.signature;
    method->has_this = signature.convention & CAMEO_CALLCONV_HASTHIS;
    method->argument_count = (uint32_t)signature.types.count + il_has_implicit_this(&signature);
    method->returns_value = returns_value(&signature) && !plain_task;
    return CAMEO_OK;
}

cameo_il *cameo__il_open(cameo_scope *s, cameo_module_id module, cameo_method_def method,
                         cameo_bytes body)
{
    static const il_tokens tokens = {token_exists, call_shape, define_locals};
    cameo_il *il = cameo__il_new(s, &tokens);
    if (!il)
        return NULL;
    il->method = (cameo_il_method){.module = module, .token = method};
    if (!cameo__il_check_status(il, describe_method(il), "read the method's signature") ||
        !cameo__il_decode_body(il, body))
        return il;
    // Checked now as well as when encoding, because an edit could hide a fault of the original's.
    cameo_mark mark = cameo_scope_mark(s);
    cameo_signature locals;
    cameo__il_check_status(il, read_locals(il, &locals), "read the locals");
    il->method.local_count = (uint32_t)locals.types.count;
    il_analysis analysis;
    il_check(il, &analysis);
    cameo_scope_reset(s, mark);
    return il;
}
