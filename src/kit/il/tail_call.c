// Works out the types of a tail call's arguments, so that they can wait in locals while the finally
// block runs. Calls the signature parser and builder, and reads metadata.
#include "kit/il/tail_call.h"

#include "kit/il/metadata.h"

// What !n and !!n stand for in the callee's signature.
typedef struct {
    cameo_signature_type owner;
    cameo_signature method;
} instantiation;

static cameo_signature_type substitute(cameo_il *il, const instantiation *given,
                                       const cameo_signature_type *type);

static const cameo_signature_type *substitute_all(cameo_il *il, const instantiation *given,
                                                  const cameo_signature_type *types, size_t count)
{
    cameo_signature_type *copies = types ? cameo__il_alloc(il, count, sizeof *copies) : NULL;
    for (uint32_t n = 0; copies && n < count; n++)
        copies[n] = substitute(il, given, &types[n]);
    return copies;
}

static cameo_signature_type substitute(cameo_il *il, const instantiation *given,
                                       const cameo_signature_type *type)
{
    if (type->element == CAMEO_ELEMENT_TYPE_VAR && type->index < given->owner.arguments.count)
        return given->owner.arguments.items[type->index];
    if (type->element == CAMEO_ELEMENT_TYPE_MVAR && type->index < given->method.types.count)
        return given->method.types.items[type->index];
    if (type->element == CAMEO_ELEMENT_TYPE_FNPTR)
        return (cameo_signature_type){.element = CAMEO_ELEMENT_TYPE_I};
    cameo_signature_type copy = *type;
    copy.inner = substitute_all(il, given, type->inner, 1);
    copy.arguments.items = substitute_all(il, given, type->arguments.items, type->arguments.count);
    return copy;
}

// The JIT asks only whether `this` is an object or a managed pointer. Empty if that is not known:
// nothing in a reference to another module's type says whether it is a value type.
static cameo_bytes type_of_this(cameo_il *il, const cameo_il_instruction *call,
                                const il_callee *callee, const cameo_signature_type *owner)
{
    static const uint8_t object[] = {CAMEO_ELEMENT_TYPE_OBJECT};
    static const uint8_t pointer[] = {CAMEO_ELEMENT_TYPE_BYREF, CAMEO_ELEMENT_TYPE_U1};
    bool by_value;
    if (call->opcode == CAMEO_IL_CALLVIRT)
        by_value = false;
    else if (owner->element == CAMEO_ELEMENT_TYPE_GENERICINST)
        by_value = owner->inner->element == CAMEO_ELEMENT_TYPE_VALUETYPE;
    else if (cameo_token_table(callee->owner) == CAMEO_TOKEN_TYPE_DEF)
        by_value = cameo__il_is_value_type(il, cameo_as_type_def(callee->owner));
    else
        return (cameo_bytes){0};
    return by_value ? (cameo_bytes){pointer, sizeof pointer} : (cameo_bytes){object, sizeof object};
}

static cameo_hr add_parameters(cameo_il *il, const cameo_signature *signature,
                               const instantiation *given)
{
    for (uint32_t n = 0; n < signature->types.count && il_ok(il); n++) {
        cameo_signature_type type =
            substitute(il, given, cameo_signature_unmodified(&signature->types.items[n]));
        CAMEO_LET(cameo_bytes, blob, cameo_signature_build_type(il->scope, &type));
        cameo__il_add_scratch_local(il, blob);
    }
    return CAMEO_OK;
}

static cameo_hr add_locals(cameo_il *il, const cameo_il_instruction *call)
{
    static const uint8_t address[] = {CAMEO_ELEMENT_TYPE_I};
    il_callee callee;
    CAMEO_CHECK(cameo__il_callee(il, call->token, &callee));
    CAMEO_LET(cameo_signature, signature, cameo_signature_parse(il->scope, callee.signature));
    instantiation given = {0};
    if (cameo_token_table(callee.owner) == CAMEO_TOKEN_TYPE_SPEC) {
        CAMEO_LET(cameo_signature_type, owner, cameo__il_type_spec(il, callee.owner));
        given.owner = owner;
    }
    if (callee.type_arguments.size) {
        CAMEO_LET(cameo_signature, method, cameo_signature_parse(il->scope, callee.type_arguments));
        given.method = method;
    }
    if (il_has_implicit_this(&signature)) {
        cameo_bytes type = type_of_this(il, call, &callee, &given.owner);
        if (!type.size)
            return CAMEO_S_FALSE;
        cameo__il_add_scratch_local(il, type);
    }
    CAMEO_CHECK(add_parameters(il, &signature, &given));
    if (call->opcode == CAMEO_IL_CALLI)
        cameo__il_add_scratch_local(il, (cameo_bytes){address, sizeof address});
    return CAMEO_OK;
}

bool cameo__il_add_spill(cameo_il *il, const cameo_il_instruction *call, il_spill *spill)
{
    spill->first = il->method.local_count;
    cameo_hr hr = add_locals(il, call);
    spill->count = il->method.local_count - spill->first;
    return cameo__il_check_status(il, hr, "read a tail call's signature") &&
           cameo_hr_equal(hr, CAMEO_OK);
}
