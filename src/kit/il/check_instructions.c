// Checks instructions one by one: opcode, operand and prefixes. Calls the method's il_tokens.
#include "kit/il/check.h"

bool cameo__il_token_fits(cameo_il *il, il_operand operand, cameo_token token)
{
    bool fits = false;
    switch (cameo_token_table(token)) {
    case CAMEO_TOKEN_TYPE_REF:
    case CAMEO_TOKEN_TYPE_DEF:
    case CAMEO_TOKEN_TYPE_SPEC:
        fits = operand == OPERAND_TYPE || operand == OPERAND_MEMBER;
        break;
    case CAMEO_TOKEN_METHOD_DEF:
    case CAMEO_TOKEN_METHOD_SPEC:
        fits = operand == OPERAND_METHOD || operand == OPERAND_MEMBER;
        break;
    case CAMEO_TOKEN_FIELD_DEF:
        fits = operand == OPERAND_FIELD || operand == OPERAND_MEMBER;
        break;
    case CAMEO_TOKEN_MEMBER_REF:
        fits = operand == OPERAND_METHOD || operand == OPERAND_FIELD || operand == OPERAND_MEMBER;
        break;
    case CAMEO_TOKEN_SIGNATURE:
        fits = operand == OPERAND_SIGNATURE;
        break;
    case CAMEO_TOKEN_STRING:
        fits = operand == OPERAND_STRING;
        break;
    default:
        break;
    }
    return fits && il->tokens->exists(il, token);
}

bool cameo__il_is_boundary(const cameo_il *il, const il_analysis *a, cameo_il_instruction *place)
{
    if (!cameo__il_holds(il, place))
        return false;
    uint32_t index = il_index_of(place);
    return index == 0 || !il_is_prefix(&a->instructions[index - 1]->instruction);
}

static const char *target_problem(cameo_il *il, const il_analysis *a, cameo_il_instruction *target)
{
    if (!cameo__il_holds(il, target))
        return "goes to a label that was never placed";
    if (!cameo__il_is_boundary(il, a, target))
        return "goes between a prefix and its instruction";
    return il_index_of(target) < a->count ? NULL : "goes past the last instruction";
}

static const char *integer_problem(const cameo_il *il, const cameo_il_instruction *i)
{
    int64_t n = i->integer;
    switch (i->opcode) {
    case CAMEO_IL_LDARG:
    case CAMEO_IL_LDARGA:
    case CAMEO_IL_STARG:
        return n >= 0 && n < il->method.argument_count && n <= UINT16_MAX ? NULL
                                                                          : "names no argument";
    case CAMEO_IL_LDLOC:
    case CAMEO_IL_LDLOCA:
    case CAMEO_IL_STLOC:
        return n >= 0 && n < il->method.local_count && n <= UINT16_MAX ? NULL : "names no local";
    case CAMEO_IL_LDC_I4:
        return n >= INT32_MIN && n <= UINT32_MAX ? NULL : "has more than 32 bits: use ldc.i8";
    case CAMEO_IL_UNALIGNED:
        return n == 1 || n == 2 || n == 4 ? NULL : "takes 1, 2 or 4";
    default:
        return NULL;
    }
}

static const char *operand_problem(cameo_il *il, const il_analysis *a, cameo_il_instruction *i)
{
    il_operand operand = il_operand_of(i->opcode);
    if (operand >= OPERAND_METHOD)
        return cameo__il_token_fits(il, operand, i->token)
                   ? NULL
                   : "has a token of the wrong kind, or one that the module lacks";
    if (operand == OPERAND_BRANCH32)
        return target_problem(il, a, i->target);
    if (operand != OPERAND_SWITCH)
        return integer_problem(il, i);
    const char *problem = i->targets ? NULL : "has no array of targets";
    for (cameo_il_instruction **target = i->targets; !problem && *target; target++)
        problem = target_problem(il, a, *target);
    return problem;
}

static bool touches_memory(cameo_il_opcode op)
{
    return (op >= CAMEO_IL_LDIND_I1 && op <= CAMEO_IL_STIND_R8) || op == CAMEO_IL_STIND_I ||
           op == CAMEO_IL_LDFLD || op == CAMEO_IL_STFLD || op == CAMEO_IL_LDOBJ ||
           op == CAMEO_IL_STOBJ || op == CAMEO_IL_INITBLK || op == CAMEO_IL_CPBLK;
}

static bool takes_prefix(cameo_il_opcode op, cameo_il_opcode prefix)
{
    bool call = op == CAMEO_IL_CALL || op == CAMEO_IL_CALLVIRT;
    switch (prefix) {
    case CAMEO_IL_TAIL:
        return call || op == CAMEO_IL_CALLI;
    case CAMEO_IL_CONSTRAINED:
        return call || op == CAMEO_IL_LDFTN;
    case CAMEO_IL_READONLY:
        return call || op == CAMEO_IL_LDELEMA;
    case CAMEO_IL_VOLATILE:
        return touches_memory(op) || op == CAMEO_IL_LDSFLD || op == CAMEO_IL_STSFLD;
    default:
        return touches_memory(op);
    }
}

static const char *prefix_problem(const il_analysis *a, uint32_t index)
{
    cameo_il_opcode prefix = a->instructions[index]->instruction.opcode;
    while (++index < a->count && il_is_prefix(&a->instructions[index]->instruction)) {
        if (a->instructions[index]->instruction.opcode == prefix)
            return "is given twice";
    }
    if (index == a->count || !takes_prefix(a->instructions[index]->instruction.opcode, prefix))
        return "is not followed by an instruction that takes it";
    if (prefix == CAMEO_IL_TAIL &&
        (++index == a->count || a->instructions[index]->instruction.opcode != CAMEO_IL_RET))
        return "marks a call that is not followed by ret";
    return NULL;
}

static bool number_instructions(cameo_il *il, il_analysis *a)
{
    for (cameo_il_instruction *i = il->first; i; i = i->next) {
        if (!cameo__il_info(i->opcode))
            return cameo__il_reject(il, i, "has no known opcode");
        cameo__il_generalize(i); // it may have been changed in place
        il_node_of(i)->index = a->count;
        il_node_of(i)->depth = -1;
        a->count += i->opcode != CAMEO_IL_LABEL;
        a->uses_localloc |= i->opcode == CAMEO_IL_LOCALLOC;
    }
    if (a->count == 0)
        return cameo__il_fail(il, CAMEO_E_INVALIDPROGRAM, "the method has no instructions");
    a->instructions = cameo__il_alloc(il, a->count, sizeof(il_node *));
    for (cameo_il_instruction *i = il->first; i && a->instructions; i = i->next) {
        if (i->opcode != CAMEO_IL_LABEL)
            a->instructions[il_index_of(i)] = il_node_of(i);
    }
    return a->instructions != NULL;
}

bool cameo__il_check_instructions(cameo_il *il, il_analysis *a)
{
    *a = (il_analysis){0};
    if (!number_instructions(il, a))
        return false;
    for (uint32_t n = 0; n < a->count; n++) {
        cameo_il_instruction *i = &a->instructions[n]->instruction;
        const char *problem = operand_problem(il, a, i);
        if (!problem && il_is_prefix(i))
            problem = prefix_problem(a, n);
        if (!problem && n + 1 == a->count && cameo__il_info(i->opcode)->flow != FLOW_STOP)
            problem = "is last, and runs off the end of the method";
        if (problem)
            return cameo__il_reject(il, i, problem);
    }
    return true;
}
