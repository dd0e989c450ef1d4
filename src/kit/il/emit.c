// Emits an instruction with each kind of operand. Calls the list.
#include "kit/il/il.h"

// Inserts `opcode` if its kind of operand is in the range that the caller supplies.
static cameo_il_instruction *insert_taking(cameo_il *il, cameo_il_opcode opcode, il_operand first,
                                           il_operand last, const char *supplied)
{
    const il_opcode_info *info = cameo__il_info(opcode);
    if (!info)
        cameo__il_fail(il, CAMEO_E_INVALIDARG, "0x%x is not an opcode", (unsigned)opcode);
    else if (info->operand < first || info->operand > last)
        cameo__il_fail(il, CAMEO_E_INVALIDARG, "%s cannot be emitted with %s", info->name,
                       supplied);
    return cameo__il_insert(il, opcode);
}

cameo_il_instruction *cameo_il_emit(cameo_il *il, cameo_il_opcode opcode)
{
    return insert_taking(il, opcode, OPERAND_NONE, OPERAND_NONE, "no operand");
}

cameo_il_instruction *cameo_il_emit_int(cameo_il *il, cameo_il_opcode opcode, int64_t operand)
{
    cameo_il_instruction *i =
        insert_taking(il, opcode, OPERAND_INDEX8, OPERAND_INT64, "an integer");
    i->integer = operand;
    return i;
}

cameo_il_instruction *cameo_il_emit_real(cameo_il *il, cameo_il_opcode opcode, double operand)
{
    cameo_il_instruction *i = insert_taking(il, opcode, OPERAND_REAL32, OPERAND_REAL64, "a real");
    if (opcode == CAMEO_IL_LDC_R4)
        i->real32 = (float)operand;
    else
        i->real64 = operand;
    return i;
}

cameo_il_instruction *cameo_il_emit_token(cameo_il *il, cameo_il_opcode opcode, cameo_token token)
{
    cameo_il_instruction *i = insert_taking(il, opcode, OPERAND_METHOD, OPERAND_STRING, "a token");
    i->token = token;
    return i;
}

cameo_il_instruction *cameo_il_emit_branch(cameo_il *il, cameo_il_opcode opcode,
                                           cameo_il_instruction *target)
{
    cameo_il_instruction *i =
        insert_taking(il, opcode, OPERAND_BRANCH8, OPERAND_BRANCH32, "a target");
    i->target = target;
    return i;
}

cameo_il_instruction *cameo_il_emit_switch(cameo_il *il, cameo_il_instruction *const *targets,
                                           size_t count)
{
    if (count > CAMEO_IL_MAX_CODE_SIZE / 4)
        cameo__il_fail(il, CAMEO_E_LIMIT, "a switch has too many targets");
    cameo_il_instruction **copy = cameo__il_alloc(il, count + 1, sizeof(cameo_il_instruction *));
    for (size_t n = 0; copy && n < count; n++) {
        copy[n] = targets[n];
        if (!copy[n])
            cameo__il_fail(il, CAMEO_E_INVALIDARG, "target %zu of a switch is null", n);
    }
    cameo_il_instruction *i = cameo__il_insert(il, CAMEO_IL_SWITCH);
    i->targets = copy;
    return i;
}

void cameo_il_emit_address(cameo_il *il, uintptr_t address)
{
    cameo_il_emit_int(il, CAMEO_IL_LDC_I8, (int64_t)address);
    cameo_il_emit(il, CAMEO_IL_CONV_U);
}
