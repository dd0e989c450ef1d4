// Sorts instructions by their part in a statement. Calls the kit's stepper: its decoder allocates,
// and keeps a thread-local variable, which the agent cannot have.
#include "agent/code/il_outline.h"

#include <cameo/il_step.h>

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
    ARGUMENT = 1 << 16,
    LOCAL = 1 << 17
};

// By general form, in order. What is not here is WORK.
// clang-format off
static const struct opcode_range {
    cameo_il_opcode first, last;
    role role;
    uint32_t variable; // what it loads or stores, which its operand numbers
} ranges[] = {
    {CAMEO_IL_NOP,          CAMEO_IL_NOP,          INERT,     0},
    {CAMEO_IL_LDNULL,       CAMEO_IL_LDC_R8,       LOAD,      0},
    {CAMEO_IL_POP,          CAMEO_IL_POP,          TAKE_ONE,  0},
    {CAMEO_IL_JMP,          CAMEO_IL_JMP,          OTHER_END, 0},
    {CAMEO_IL_CALL,         CAMEO_IL_CALL,         CALL,      0},
    {CAMEO_IL_RET,          CAMEO_IL_RET,          TAKE_ONE,  0},
    {CAMEO_IL_BR,           CAMEO_IL_BR,           OTHER_END, 0},
    {CAMEO_IL_BRFALSE,      CAMEO_IL_BRTRUE,       TAKE_ONE,  0},
    {CAMEO_IL_BEQ,          CAMEO_IL_BLT_UN,       TAKE_TWO,  0},
    {CAMEO_IL_SWITCH,       CAMEO_IL_SWITCH,       OTHER_END, 0},
    {CAMEO_IL_STIND_REF,    CAMEO_IL_STIND_R8,     OTHER_END, 0},
    {CAMEO_IL_ADD,          CAMEO_IL_SUB,          FOLD,      0},
    {CAMEO_IL_AND,          CAMEO_IL_XOR,          FOLD,      0},
    {CAMEO_IL_CONV_I1,      CAMEO_IL_CONV_I8,      INERT,     0},
    {CAMEO_IL_CONV_U4,      CAMEO_IL_CONV_U8,      INERT,     0},
    {CAMEO_IL_CALLVIRT,     CAMEO_IL_CALLVIRT,     CALL,      0},
    {CAMEO_IL_NEWOBJ,       CAMEO_IL_NEWOBJ,       CALL,      0},
    {CAMEO_IL_THROW,        CAMEO_IL_THROW,        OTHER_END, 0},
    {CAMEO_IL_STFLD,        CAMEO_IL_STFLD,        OTHER_END, 0},
    {CAMEO_IL_LDSFLD,       CAMEO_IL_LDSFLDA,      LOAD,      0},
    {CAMEO_IL_STSFLD,       CAMEO_IL_STSFLD,       TAKE_ONE,  0},
    {CAMEO_IL_STOBJ,        CAMEO_IL_STOBJ,        OTHER_END, 0},
    {CAMEO_IL_STELEM_I,     CAMEO_IL_STELEM_REF,   OTHER_END, 0},
    {CAMEO_IL_STELEM,       CAMEO_IL_STELEM,       OTHER_END, 0},
    {CAMEO_IL_ENDFINALLY,   CAMEO_IL_ENDFINALLY,   OTHER_END, 0},
    {CAMEO_IL_LEAVE,        CAMEO_IL_LEAVE,        OTHER_END, 0},
    {CAMEO_IL_CEQ,          CAMEO_IL_CLT_UN,       FOLD,      0},
    {CAMEO_IL_LDARG,        CAMEO_IL_LDARGA,       LOAD,      ARGUMENT},
    {CAMEO_IL_STARG,        CAMEO_IL_STARG,        TAKE_ONE,  ARGUMENT},
    {CAMEO_IL_LDLOC,        CAMEO_IL_LDLOCA,       LOAD,      LOCAL},
    {CAMEO_IL_STLOC,        CAMEO_IL_STLOC,        TAKE_ONE,  LOCAL},
    {CAMEO_IL_INITOBJ,      CAMEO_IL_INITOBJ,      OTHER_END, 0},
    {CAMEO_IL_CONSTRAINED,  CAMEO_IL_CONSTRAINED,  INERT,     0},
    {CAMEO_IL_SIZEOF,       CAMEO_IL_SIZEOF,       LOAD,      0},
};
// clang-format on

typedef struct {
    cameo_bytes code;
    uint32_t at;
} reader;

typedef struct {
    cameo_il_step step;
    uint32_t offset, variable;
    role role;
} instruction;

/// What cannot be read is WORK, and ends the code.
static instruction next_instruction(reader *c)
{
    cameo_il_step_result read = cameo_il_step_at(c->code, c->at);
    instruction in = {.step = read.value, .offset = c->at, .role = WORK};
    if (cameo_failed(read.hr)) {
        c->code.size = c->at;
        return in;
    }
    c->at = in.step.next_offset;
    const struct opcode_range *r = ranges;
    while (r + 1 < ranges + sizeof ranges / sizeof *ranges && r->last < in.step.opcode)
        r++;
    if (in.step.opcode < r->first || in.step.opcode > r->last)
        return in;
    in.role = r->role;
    in.variable = r->variable ? r->variable | (uint32_t)in.step.integer : 0;
    return in;
}

static void add_call(il_outline *outline, instruction in)
{
    if (outline->calls)
        outline->calls[outline->call_count] =
            (il_call){in.offset, in.step.token.value, in.step.opcode == CAMEO_IL_CALLVIRT};
    outline->call_count++;
}

/// Returns the variable that the statement writes, or 0.
static uint32_t read_statement(reader *c, uint32_t last_store, il_outline *outline)
{
    il_statement statement = {.start = c->at};
    size_t calls_before = outline->call_count;
    size_t work = 0;
    size_t folds = 0;
    int64_t values = 0; // the call's result, supposing that it has one, and those above it
    instruction in;
    do {
        in = next_instruction(c);
        if (in.role == CALL)
            add_call(outline, in);
        work += in.role == WORK || in.role == OTHER_END || in.step.opcode == CAMEO_IL_NEWOBJ;
        folds += in.role == FOLD;
        values = in.role == CALL ? 1 : values + (in.role == LOAD) - (in.role == FOLD);
        statement.reads_last_store |= in.role == LOAD && last_store && in.variable == last_store;
    } while (in.role < TAKE_ONE && c->at < c->code.size);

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
    for (reader c = {cameo_il_find_code((cameo_bytes){body, size}).value, 0}; c.at < c.code.size;)
        last_store = read_statement(&c, last_store, outline);
}
