// Turns text into tokens of the method's module. Calls the parser of that text, the signature
// builder, and the runtime's metadata.
#include "kit/il/metadata.h"
#include "kit/il/syntax.h"

#include <cameo/il_import.h>
#include <cameo/metadata.h>
#include <string.h>

static const cameo_token nil = {0};

// Assembly names ignore case.
static bool same_assembly(const char *a, const char *b)
{
    for (; *a && *b; a++, b++) {
        bool letter = (*a | 0x20) >= 'a' && (*a | 0x20) <= 'z';
        if (*a != *b && !(letter && (*a ^ *b) == 0x20))
            return false;
    }
    return *a == *b;
}

static cameo_token added(cameo_il *il, cameo_hr status, cameo_token token, const char *step)
{
    il->imported = true;
    return cameo__il_check_status(il, status, step) ? token : nil;
}

static cameo_token assembly_reference(cameo_il *il, const il_assembly_name *assembly)
{
    cameo_scope *s = il->scope;
    cameo_assembly_ref_list_result known = cameo_md_enum_assembly_refs(s, il->method.md);
    if (!cameo__il_check_status(il, known.hr, "list the module's references") ||
        !cameo__il_can_emit(il))
        return nil;
    CAMEO_FOR_EACH (cameo_assembly_ref, reference, known.value) {
        cameo_mark mark = cameo_scope_mark(s);
        const char *name = cameo_md_get_assembly_ref_props(s, il->method.md, reference).value.name;
        bool found = same_assembly(name, assembly->name);
        cameo_scope_reset(s, mark);
        if (found)
            return CAMEO_TOKEN(reference);
    }
    const uint16_t *v = assembly->version;
    cameo_assembly_metadata version = {
        .major = v[0], .minor = v[1], .build = v[2], .revision = v[3]};
    cameo_bytes key = {assembly->key_token,
                       assembly->has_key_token ? sizeof assembly->key_token : 0};
    cameo_assembly_ref_result made = cameo_emit_define_assembly_ref(
        s, il->emitter, key, assembly->name, &version, (cameo_bytes){0}, 0);
    return added(il, made.hr, CAMEO_TOKEN(made.value), "add a reference to an assembly");
}

static cameo_token own_type(cameo_il *il, cameo_token outer, const char *name)
{
    return CAMEO_TOKEN(cameo_md_find_type_def_by_name(il->scope, il->method.md, name, outer).value);
}

// The core library is what its facades forward to, and must not refer to them.
static bool means_own_module(cameo_il *il, const char *assembly, const char *type)
{
    cameo_scope *s = il->scope;
    cameo_assembly_def_result own = cameo_md_get_assembly_from_scope(s, il->method.md);
    if (cameo_failed(own.hr))
        return false;
    const char *name = cameo_md_get_assembly_props(s, il->method.md, own.value).value.name;
    return same_assembly(name, assembly) ||
           (same_assembly(name, "System.Private.CoreLib") && own_type(il, nil, type).value);
}

static cameo_token resolve(cameo_il *il, const il_assembly_name *assembly, cameo_token outer,
                           const char *name)
{
    bool own = outer.value ? cameo_token_table(outer) == CAMEO_TOKEN_TYPE_DEF
                           : !assembly->name || means_own_module(il, assembly->name, name);
    if (own) {
        cameo_token type = own_type(il, outer, name);
        if (cameo_token_is_nil(type))
            cameo__il_fail(il, CAMEO_E_NOT_FOUND, "the module defines no type %s%s", name,
                           outer.value || assembly->name ? ""
                                                         : "; write [Assembly] before another's");
        return type;
    }
    cameo_token scope = outer.value ? outer : assembly_reference(il, assembly);
    if (!cameo__il_can_emit(il))
        return nil;
    cameo_type_ref_result made =
        cameo_emit_define_type_ref_by_name(il->scope, il->emitter, scope, name);
    return added(il, made.hr, CAMEO_TOKEN(made.value), "add a reference to a type");
}

static cameo_token type_token(cameo_il *il, const cameo_signature_type *type)
{
    if (type->element == CAMEO_ELEMENT_TYPE_CLASS || type->element == CAMEO_ELEMENT_TYPE_VALUETYPE)
        return type->token;
    cameo_bytes_result blob = cameo_signature_build_type(il->scope, type);
    if (!cameo__il_check_status(il, blob.hr, "build a type") || !cameo__il_can_emit(il))
        return nil;
    cameo_type_spec_result made =
        cameo_emit_get_token_from_type_spec(il->scope, il->emitter, blob.value);
    return added(il, made.hr, CAMEO_TOKEN(made.value), "add a type");
}

static cameo_token member_token(cameo_il *il, const il_member *member, const char *text)
{
    cameo_scope *s = il->scope;
    cameo_token owner = type_token(il, &member->owner);
    cameo_bytes_result blob = cameo_signature_build(s, &member->signature);
    if (!cameo__il_check_status(il, blob.hr, "build a signature") || !cameo__il_can_emit(il))
        return nil;
    if (cameo_token_table(owner) != CAMEO_TOKEN_TYPE_DEF) {
        cameo_member_ref_result made =
            cameo_emit_define_member_ref(s, il->emitter, owner, member->name, blob.value);
        return added(il, made.hr, CAMEO_TOKEN(made.value), "add a reference to a member");
    }
    cameo_metadata md = il->method.md;
    cameo_type_def type = cameo_as_type_def(owner);
    cameo_token found =
        member->signature.convention == CAMEO_CALLCONV_FIELD
            ? CAMEO_TOKEN(cameo_md_find_field(s, md, type, member->name, blob.value).value)
            : CAMEO_TOKEN(cameo_md_find_method(s, md, type, member->name, blob.value).value);
    if (cameo_token_is_nil(found))
        cameo__il_fail(il, CAMEO_E_NOT_FOUND, "the module defines no \"%s\"", text);
    return found;
}

cameo_token cameo_il_import_string(cameo_il *il, const char *text)
{
    if (!text)
        cameo__il_fail(il, CAMEO_E_INVALIDARG, "the string to import is null");
    if (!cameo__il_can_emit(il))
        return nil;
    cameo_user_string_result made = cameo_emit_define_user_string(il->scope, il->emitter, text);
    return cameo__il_check_status(il, made.hr, "add a string") ? CAMEO_TOKEN(made.value) : nil;
}

cameo_token cameo_il_import_type(cameo_il *il, const char *type)
{
    cameo_signature_type parsed;
    return cameo__il_parse_type(il, resolve, type, true, &parsed) ? type_token(il, &parsed) : nil;
}

cameo_token cameo_il_import_method(cameo_il *il, const char *method)
{
    il_member parsed;
    if (!cameo__il_parse_method(il, resolve, method, &parsed))
        return nil;
    cameo_token token = member_token(il, &parsed, method);
    if (!parsed.type_arguments.types.count)
        return token;
    cameo_bytes_result blob = cameo_signature_build(il->scope, &parsed.type_arguments);
    if (!cameo__il_check_status(il, blob.hr, "build type arguments"))
        return nil;
    cameo_method_spec_result made =
        cameo_emit_define_method_spec(il->scope, il->emitter, token, blob.value);
    return added(il, made.hr, CAMEO_TOKEN(made.value), "add a generic method");
}

cameo_token cameo_il_import_field(cameo_il *il, const char *field)
{
    il_member parsed;
    return cameo__il_parse_field(il, resolve, field, &parsed) ? member_token(il, &parsed, field)
                                                              : nil;
}

cameo_token cameo_il_import_call_site(cameo_il *il, const char *signature)
{
    cameo_signature parsed;
    if (!cameo__il_parse_call_site(il, resolve, signature, &parsed))
        return nil;
    return cameo__il_define_signature(il, &parsed);
}

static cameo_token import_operand(cameo_il *il, cameo_il_opcode opcode, const char *text)
{
    switch (il_operand_of(opcode)) {
    case OPERAND_METHOD:
        return cameo_il_import_method(il, text);
    case OPERAND_FIELD:
        return cameo_il_import_field(il, text);
    case OPERAND_SIGNATURE:
        return cameo_il_import_call_site(il, text);
    case OPERAND_STRING:
        return cameo_il_import_string(il, text);
    case OPERAND_TYPE:
        return cameo_il_import_type(il, text);
    case OPERAND_MEMBER:
        if (text && strncmp(text, "method ", strlen("method ")) == 0)
            return cameo_il_import_method(il, text + strlen("method "));
        if (text && strncmp(text, "field ", strlen("field ")) == 0)
            return cameo_il_import_field(il, text + strlen("field "));
        return cameo_il_import_type(il, text);
    default:
        cameo__il_fail(il, CAMEO_E_INVALIDARG, "%s cannot be emitted with text",
                       cameo_il_opcode_name(opcode));
        return nil;
    }
}

cameo_il_instruction *cameo_il_emit_text(cameo_il *il, cameo_il_opcode opcode, const char *operand)
{
    return cameo_il_emit_token(il, opcode, import_operand(il, opcode, operand));
}

void cameo_il_emit_native_call(cameo_il *il, void (*function)(void), const char *signature)
{
    cameo_signature parsed;
    if (!function)
        cameo__il_fail(il, CAMEO_E_INVALIDARG, "the function to call is null");
    if (!cameo__il_parse_call_site(il, resolve, signature, &parsed))
        return;
    parsed.convention = CAMEO_CALLCONV_C;
    cameo_il_emit_address(il, (uintptr_t)function);
    cameo_il_emit_token(il, CAMEO_IL_CALLI, cameo__il_define_signature(il, &parsed));
}

uint32_t cameo_il_add_local(cameo_il *il, const char *type)
{
    cameo_signature_type parsed;
    if (!cameo__il_parse_type(il, resolve, type, false, &parsed))
        return 0;
    cameo_bytes_result blob = cameo_signature_build_type(il->scope, &parsed);
    cameo__il_check_status(il, blob.hr, "build a type");
    return cameo_il_add_local_blob(il, blob.value);
}
