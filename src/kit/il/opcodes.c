// Looks opcodes up, and converts between their short and general forms. Calls nothing.
#include "kit/il/opcodes.h"

enum {
    SHORT_TO_LONG_BRANCH = CAMEO_IL_BR - CAMEO_IL_BR_S
};

// The instructions with a small integer operand. `count` opcodes from `implied` on stand for the
// operands from `lowest` on; `one_byte` takes those from `min` to `max`.
static const struct {
    cameo_il_opcode general, one_byte, implied;
    int min, max, lowest, count;
} families[] = {
    {CAMEO_IL_LDARG, CAMEO_IL_LDARG_S, CAMEO_IL_LDARG_0, 0, UINT8_MAX, 0, 4},
    {CAMEO_IL_LDLOC, CAMEO_IL_LDLOC_S, CAMEO_IL_LDLOC_0, 0, UINT8_MAX, 0, 4},
    {CAMEO_IL_STLOC, CAMEO_IL_STLOC_S, CAMEO_IL_STLOC_0, 0, UINT8_MAX, 0, 4},
    {CAMEO_IL_LDC_I4, CAMEO_IL_LDC_I4_S, CAMEO_IL_LDC_I4_M1, INT8_MIN, INT8_MAX, -1, 10},
    {CAMEO_IL_LDARGA, CAMEO_IL_LDARGA_S, CAMEO_IL_NOP, 0, UINT8_MAX, 0, 0},
    {CAMEO_IL_STARG, CAMEO_IL_STARG_S, CAMEO_IL_NOP, 0, UINT8_MAX, 0, 0},
    {CAMEO_IL_LDLOCA, CAMEO_IL_LDLOCA_S, CAMEO_IL_NOP, 0, UINT8_MAX, 0, 0},
};

enum {
    FAMILY_COUNT = sizeof families / sizeof *families
};

const il_opcode_info *cameo__il_info(cameo_il_opcode opcode)
{
    if ((unsigned)opcode > CAMEO_IL_LABEL || !cameo__il_opcodes[opcode].name)
        return NULL;
    return &cameo__il_opcodes[opcode];
}

const char *cameo_il_opcode_name(cameo_il_opcode opcode)
{
    const il_opcode_info *info = cameo__il_info(opcode);
    return info ? info->name : "?";
}

unsigned cameo__il_operand_size(il_operand operand)
{
    switch (operand) {
    case OPERAND_NONE:
        return 0;
    case OPERAND_INDEX8:
    case OPERAND_INT8:
    case OPERAND_BRANCH8:
        return 1;
    case OPERAND_INDEX16:
        return 2;
    case OPERAND_INT64:
    case OPERAND_REAL64:
        return 8;
    default:
        return 4;
    }
}

void cameo__il_generalize(cameo_il_instruction *instruction)
{
    cameo_il_opcode opcode = instruction->opcode;
    if (il_operand_of(opcode) == OPERAND_BRANCH8) {
        instruction->opcode = opcode == CAMEO_IL_LEAVE_S
                                  ? CAMEO_IL_LEAVE
                                  : (cameo_il_opcode)(opcode + SHORT_TO_LONG_BRANCH);
        return;
    }
    for (int i = 0; i < FAMILY_COUNT; i++) {
        int nth = (int)opcode - (int)families[i].implied;
        bool implied = nth >= 0 && nth < families[i].count;
        if (implied)
            instruction->integer = families[i].lowest + nth;
        if (implied || opcode == families[i].one_byte) {
            instruction->opcode = families[i].general;
            return;
        }
    }
}

cameo_il_opcode cameo__il_shortest(const cameo_il_instruction *instruction)
{
    cameo_il_opcode opcode = instruction->opcode;
    if (opcode == CAMEO_IL_LEAVE)
        return CAMEO_IL_LEAVE_S;
    if (il_operand_of(opcode) == OPERAND_BRANCH32)
        return (cameo_il_opcode)(opcode - SHORT_TO_LONG_BRANCH);
    for (int i = 0; i < FAMILY_COUNT; i++) {
        if (opcode != families[i].general)
            continue;
        if (instruction->integer < families[i].min || instruction->integer > families[i].max)
            break;
        int nth = (int)instruction->integer - families[i].lowest;
        return nth >= 0 && nth < families[i].count
                   ? (cameo_il_opcode)((int)families[i].implied + nth)
                   : families[i].one_byte;
    }
    return opcode;
}
