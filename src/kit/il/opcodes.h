// Describes opcodes, and converts between their short and general forms. Calls nothing.
#ifndef KIT_IL_OPCODES_H
#define KIT_IL_OPCODES_H

#include <cameo/il.h>

typedef enum {
    OPERAND_NONE,
    OPERAND_INDEX8,
    OPERAND_INDEX16,
    OPERAND_INT8,
    OPERAND_INT32,
    OPERAND_INT64,
    OPERAND_REAL32,
    OPERAND_REAL64,
    OPERAND_BRANCH8,
    OPERAND_BRANCH32,
    OPERAND_SWITCH,
    // The rest are tokens.
    OPERAND_METHOD,
    OPERAND_FIELD,
    OPERAND_TYPE,
    OPERAND_MEMBER, // any of the three above
    OPERAND_SIGNATURE,
    OPERAND_STRING
} il_operand;

typedef enum {
    FLOW_NEXT,   // may go on to the next instruction
    FLOW_PREFIX, // is one with the next instruction
    FLOW_STOP    // never goes on to the next instruction
} il_flow;

typedef struct {
    const char *name; // null in the gaps of the encoding
    uint8_t operand;  // il_operand
    uint8_t flow;     // il_flow
    uint8_t pops;     // calls and ret: besides what their signature says
    uint8_t pushes;
} il_opcode_info;

extern const il_opcode_info cameo__il_opcodes[CAMEO_IL_LABEL + 1];

// Null if there is no such opcode.
const il_opcode_info *cameo__il_info(cameo_il_opcode opcode);

// Bytes that follow the opcode; for a switch, those of its count.
unsigned cameo__il_operand_size(il_operand operand);

// Turns a short form into the general one, with the operand that it implied.
void cameo__il_generalize(cameo_il_instruction *instruction);

// The shortest opcode that says what a general instruction says. A branch is taken to be near.
cameo_il_opcode cameo__il_shortest(const cameo_il_instruction *instruction);

static inline il_operand il_operand_of(cameo_il_opcode opcode)
{
    const il_opcode_info *info = cameo__il_info(opcode);
    return info ? (il_operand)info->operand : OPERAND_NONE;
}

static inline bool il_is_prefix(const cameo_il_instruction *instruction)
{
    const il_opcode_info *info = instruction ? cameo__il_info(instruction->opcode) : NULL;
    return info && info->flow == FLOW_PREFIX;
}

#endif
