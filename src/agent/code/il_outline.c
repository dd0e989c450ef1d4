// Steps through IL by ECMA-335 partition III. The kit's decoder would do, but it allocates for each
// instruction and keeps a thread-local variable, which the agent cannot have.
#include "agent/code/il_outline.h"

#include "agent/unwind/cursor.h"

#include <cameo/il_opcodes.h>

typedef enum {
    WORK,  // anything that may take time of its own
    INERT, // nothing, a prefix or a cast of a number
    LOAD,  // of a variable or a constant
    FOLD,  // two numbers into one, in a cycle
    CALL,
    TAKE_ONE, // ends the statement, as do the next two
    TAKE_TWO,
    OTHER_END,
} role;

enum {
    TWO_BYTES = 0xfe,
    ARGUMENT = 1 << 16,
    LOCAL = 1 << 17
};

// clang-format off
static const struct opcode_range {
    uint16_t first, last;
    uint8_t operand_size, role;
    uint32_t variable; // what it loads or stores: numbered by its operand, or else from `first`
} ranges[] = {
    {CAMEO_IL_NOP,         CAMEO_IL_NOP,         0, INERT,     0},
    {CAMEO_IL_LDARG_0,     CAMEO_IL_LDARG_3,     0, LOAD,      ARGUMENT},
    {CAMEO_IL_LDLOC_0,     CAMEO_IL_LDLOC_3,     0, LOAD,      LOCAL},
    {CAMEO_IL_STLOC_0,     CAMEO_IL_STLOC_3,     0, TAKE_ONE,  LOCAL},
    {CAMEO_IL_LDARG_S,     CAMEO_IL_LDARGA_S,    1, LOAD,      ARGUMENT},
    {CAMEO_IL_STARG_S,     CAMEO_IL_STARG_S,     1, TAKE_ONE,  ARGUMENT},
    {CAMEO_IL_LDLOC_S,     CAMEO_IL_LDLOCA_S,    1, LOAD,      LOCAL},
    {CAMEO_IL_STLOC_S,     CAMEO_IL_STLOC_S,     1, TAKE_ONE,  LOCAL},
    {CAMEO_IL_LDNULL,      CAMEO_IL_LDC_I4_8,    0, LOAD,      0},
    {CAMEO_IL_LDC_I4_S,    CAMEO_IL_LDC_I4_S,    1, LOAD,      0},
    {CAMEO_IL_LDC_I4,      CAMEO_IL_LDC_I4,      4, LOAD,      0},
    {CAMEO_IL_LDC_I8,      CAMEO_IL_LDC_I8,      8, LOAD,      0},
    {CAMEO_IL_LDC_R4,      CAMEO_IL_LDC_R4,      4, LOAD,      0},
    {CAMEO_IL_LDC_R8,      CAMEO_IL_LDC_R8,      8, LOAD,      0},
    {CAMEO_IL_POP,         CAMEO_IL_POP,         0, TAKE_ONE,  0},
    {CAMEO_IL_JMP,         CAMEO_IL_JMP,         4, OTHER_END, 0},
    {CAMEO_IL_CALL,        CAMEO_IL_CALL,        4, CALL,      0},
    {CAMEO_IL_CALLI,       CAMEO_IL_CALLI,       4, WORK,      0},
    {CAMEO_IL_RET,         CAMEO_IL_RET,         0, TAKE_ONE,  0},
    {CAMEO_IL_BR_S,        CAMEO_IL_BR_S,        1, OTHER_END, 0},
    {CAMEO_IL_BRFALSE_S,   CAMEO_IL_BRTRUE_S,    1, TAKE_ONE,  0},
    {CAMEO_IL_BEQ_S,       CAMEO_IL_BLT_UN_S,    1, TAKE_TWO,  0},
    {CAMEO_IL_BR,          CAMEO_IL_BR,          4, OTHER_END, 0},
    {CAMEO_IL_BRFALSE,     CAMEO_IL_BRTRUE,      4, TAKE_ONE,  0},
    {CAMEO_IL_BEQ,         CAMEO_IL_BLT_UN,      4, TAKE_TWO,  0},
    {CAMEO_IL_SWITCH,      CAMEO_IL_SWITCH,      4, OTHER_END, 0},
    {CAMEO_IL_STIND_REF,   CAMEO_IL_STIND_R8,    0, OTHER_END, 0},
    {CAMEO_IL_ADD,         CAMEO_IL_SUB,         0, FOLD,      0},
    {CAMEO_IL_AND,         CAMEO_IL_XOR,         0, FOLD,      0},
    {CAMEO_IL_CONV_I1,     CAMEO_IL_CONV_I8,     0, INERT,     0},
    {CAMEO_IL_CONV_U4,     CAMEO_IL_CONV_U8,     0, INERT,     0},
    {CAMEO_IL_CALLVIRT,    CAMEO_IL_CALLVIRT,    4, CALL,      0},
    {CAMEO_IL_CPOBJ,       CAMEO_IL_LDSTR,       4, WORK,      0},
    {CAMEO_IL_NEWOBJ,      CAMEO_IL_NEWOBJ,      4, CALL,      0},
    {CAMEO_IL_CASTCLASS,   CAMEO_IL_ISINST,      4, WORK,      0},
    {CAMEO_IL_UNBOX,       CAMEO_IL_UNBOX,       4, WORK,      0},
    {CAMEO_IL_THROW,       CAMEO_IL_THROW,       0, OTHER_END, 0},
    {CAMEO_IL_LDFLD,       CAMEO_IL_LDFLDA,      4, WORK,      0},
    {CAMEO_IL_STFLD,       CAMEO_IL_STFLD,       4, OTHER_END, 0},
    {CAMEO_IL_LDSFLD,      CAMEO_IL_LDSFLDA,     4, LOAD,      0},
    {CAMEO_IL_STSFLD,      CAMEO_IL_STSFLD,      4, TAKE_ONE,  0},
    {CAMEO_IL_STOBJ,       CAMEO_IL_STOBJ,       4, OTHER_END, 0},
    {CAMEO_IL_BOX,         CAMEO_IL_NEWARR,      4, WORK,      0},
    {CAMEO_IL_LDELEMA,     CAMEO_IL_LDELEMA,     4, WORK,      0},
    {CAMEO_IL_STELEM_I,    CAMEO_IL_STELEM_REF,  0, OTHER_END, 0},
    {CAMEO_IL_LDELEM,      CAMEO_IL_LDELEM,      4, WORK,      0},
    {CAMEO_IL_STELEM,      CAMEO_IL_STELEM,      4, OTHER_END, 0},
    {CAMEO_IL_UNBOX_ANY,   CAMEO_IL_UNBOX_ANY,   4, WORK,      0},
    {CAMEO_IL_REFANYVAL,   CAMEO_IL_REFANYVAL,   4, WORK,      0},
    {CAMEO_IL_MKREFANY,    CAMEO_IL_MKREFANY,    4, WORK,      0},
    {CAMEO_IL_LDTOKEN,     CAMEO_IL_LDTOKEN,     4, WORK,      0},
    {CAMEO_IL_ENDFINALLY,  CAMEO_IL_ENDFINALLY,  0, OTHER_END, 0},
    {CAMEO_IL_LEAVE,       CAMEO_IL_LEAVE,       4, OTHER_END, 0},
    {CAMEO_IL_LEAVE_S,     CAMEO_IL_LEAVE_S,     1, OTHER_END, 0},
    {CAMEO_IL_CEQ,         CAMEO_IL_CLT_UN,      0, FOLD,      0},
    {CAMEO_IL_LDFTN,       CAMEO_IL_LDVIRTFTN,   4, WORK,      0},
    {CAMEO_IL_LDARG,       CAMEO_IL_LDARGA,      2, LOAD,      ARGUMENT},
    {CAMEO_IL_STARG,       CAMEO_IL_STARG,       2, TAKE_ONE,  ARGUMENT},
    {CAMEO_IL_LDLOC,       CAMEO_IL_LDLOCA,      2, LOAD,      LOCAL},
    {CAMEO_IL_STLOC,       CAMEO_IL_STLOC,       2, TAKE_ONE,  LOCAL},
    {CAMEO_IL_UNALIGNED,   CAMEO_IL_UNALIGNED,   1, WORK,      0},
    {CAMEO_IL_INITOBJ,     CAMEO_IL_INITOBJ,     4, OTHER_END, 0},
    {CAMEO_IL_CONSTRAINED, CAMEO_IL_CONSTRAINED, 4, INERT,     0},
    {CAMEO_IL_SIZEOF,      CAMEO_IL_SIZEOF,      4, LOAD,      0},
};
// clang-format on

typedef struct {
    uint32_t offset, opcode, operand, variable;
    role role;
} instruction;

static instruction next_instruction(cursor *c)
{
    instruction in = {.offset = (uint32_t)c->at, .role = WORK};
    in.opcode = cursor_u8(c);
    if (in.opcode == TWO_BYTES)
        in.opcode = 0x100U | cursor_u8(c);
    const struct opcode_range *r = ranges;
    while (r + 1 < ranges + sizeof ranges / sizeof *ranges && r->last < in.opcode)
        r++;
    if (in.opcode < r->first || in.opcode > r->last)
        return in;
    in.role = r->role;
    in.operand =
        r->operand_size ? (uint32_t)cursor_unsigned(c, r->operand_size) : in.opcode - r->first;
    in.variable = r->variable ? r->variable | in.operand : 0;
    if (in.opcode == CAMEO_IL_SWITCH)
        cursor_skip(c, (uint64_t)in.operand * 4);
    return in;
}

static cursor code_of(const uint8_t *body, size_t size)
{
    cursor header = {body, 0, size, false};
    uint32_t flags = cursor_u8(&header);
    size_t start = 1;
    size_t length = flags >> 2;
    if ((flags & 3) == 3) {
        start = (size_t)(cursor_u8(&header) >> 4) * 4;
        cursor_skip(&header, 2);
        length = cursor_u32(&header);
    }
    bool fits = !header.failed && start <= size && length <= size - start;
    return (cursor){fits ? body + start : body, 0, fits ? length : 0, false};
}

static void add_call(il_outline *outline, instruction in)
{
    if (outline->calls)
        outline->calls[outline->call_count] =
            (il_call){in.offset, in.operand, in.opcode == CAMEO_IL_CALLVIRT};
    outline->call_count++;
}

/// Returns the variable that the statement writes, or 0.
static uint32_t read_statement(cursor *c, uint32_t last_store, il_outline *outline)
{
    il_statement statement = {.start = (uint32_t)c->at};
    size_t calls_before = outline->call_count;
    size_t work = 0;
    size_t folds = 0;
    int64_t values = 0; // the call's result, supposing that it has one, and those above it
    instruction in;
    do {
        in = next_instruction(c);
        if (in.role == CALL)
            add_call(outline, in);
        work += in.role == WORK || in.role == OTHER_END || in.opcode == CAMEO_IL_NEWOBJ;
        folds += in.role == FOLD;
        values = in.role == CALL ? 1 : values + (in.role == LOAD) - (in.role == FOLD);
        statement.reads_last_store |= in.role == LOAD && last_store && in.variable == last_store;
    } while (in.role < TAKE_ONE && cursor_has_more(c));

    // A value left over means that the call had no result, and that a new statement began there.
    bool uses_result = in.role >= TAKE_ONE && values <= (in.role == TAKE_TWO ? 2 : 1);
    if (outline->call_count == calls_before + 1 && uses_result && work == 0 && folds <= 1)
        statement.sole_call = (uint32_t)outline->call_count;
    if (outline->statements)
        outline->statements[outline->statement_count] = statement;
    outline->statement_count++;
    return in.variable;
}

void il_outline_read(const uint8_t *body, size_t size, il_outline *outline)
{
    outline->call_count = outline->statement_count = 0;
    uint32_t last_store = 0;
    for (cursor c = code_of(body, size); cursor_has_more(&c);)
        last_store = read_statement(&c, last_store, outline);
}
