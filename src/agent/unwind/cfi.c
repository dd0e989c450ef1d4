// Runs call frame programs, and applies the rules they yield. Calls memory.h only.
#include "agent/unwind/cfi.h"

enum {
    CFA_NOP,
    CFA_SET_LOC,
    CFA_ADVANCE_LOC1,
    CFA_ADVANCE_LOC2,
    CFA_ADVANCE_LOC4,
    CFA_OFFSET_EXTENDED,
    CFA_RESTORE_EXTENDED,
    CFA_UNDEFINED,
    CFA_SAME_VALUE,
    CFA_REGISTER,
    CFA_REMEMBER_STATE,
    CFA_RESTORE_STATE,
    CFA_DEF_CFA,
    CFA_DEF_CFA_REGISTER,
    CFA_DEF_CFA_OFFSET,
    CFA_DEF_CFA_EXPRESSION,
    CFA_EXPRESSION,
    CFA_OFFSET_EXTENDED_SF,
    CFA_DEF_CFA_SF,
    CFA_DEF_CFA_OFFSET_SF,
    CFA_VAL_OFFSET,
    CFA_VAL_OFFSET_SF,
    CFA_VAL_EXPRESSION,
    CFA_NEGATE_RA_STATE = 0x2d,
    CFA_GNU_ARGS_SIZE,
    // These three hold an operand in their low six bits.
    CFA_ADVANCE_LOC = 0x40,
    CFA_OFFSET = 0x80,
    CFA_RESTORE = 0xc0,
};

enum {
    MAX_REMEMBERED = 2 // compilers use one
};

typedef struct {
    const eh_section *frames;
    const eh_function *function;
    cursor code;
    uintptr_t location;
    cfi_row *row;
    cfi_row initial, remembered[MAX_REMEMBERED];
    size_t depth;
} machine;

// Rules for vector registers are read and dropped: no frame is found by one.
static void set_rule(machine *m, uint64_t column, cfi_rule rule, uint64_t value)
{
    if (column < CPU_REGISTERS) {
        m->row->rule[column] = (uint8_t)rule;
        m->row->value[column] = (int32_t)value;
    }
}

static void restore_rule(machine *m, uint64_t column)
{
    if (column < CPU_REGISTERS)
        set_rule(m, column, m->initial.rule[column], (uint64_t)m->initial.value[column]);
}

static uint32_t skip_expression(cursor *c)
{
    size_t start = c->at;
    cursor_skip(c, cursor_uleb(c));
    return (uint32_t)start;
}

static uint64_t read_factored(machine *m, bool is_signed)
{
    return cursor_leb(&m->code, is_signed) * m->function->data_factor;
}

static void run_register_op(machine *m, uint8_t op)
{
    uint64_t column = cursor_uleb(&m->code);
    switch (op) {
    case CFA_OFFSET_EXTENDED:
    case CFA_OFFSET_EXTENDED_SF:
        set_rule(m, column, CFI_AT_OFFSET, read_factored(m, op == CFA_OFFSET_EXTENDED_SF));
        break;
    case CFA_VAL_OFFSET:
    case CFA_VAL_OFFSET_SF:
        set_rule(m, column, CFI_IS_OFFSET, read_factored(m, op == CFA_VAL_OFFSET_SF));
        break;
    case CFA_RESTORE_EXTENDED:
        restore_rule(m, column);
        break;
    case CFA_UNDEFINED:
        set_rule(m, column, CFI_UNDEFINED, 0);
        break;
    case CFA_SAME_VALUE:
        set_rule(m, column, CFI_SAME, 0);
        break;
    case CFA_REGISTER:
        set_rule(m, column, CFI_IN_REGISTER, cursor_uleb(&m->code));
        break;
    case CFA_EXPRESSION:
        set_rule(m, column, CFI_AT_EXPRESSION, skip_expression(&m->code));
        break;
    case CFA_VAL_EXPRESSION:
        set_rule(m, column, CFI_IS_EXPRESSION, skip_expression(&m->code));
        break;
    default:
        m->code.failed = true;
    }
}

static bool run_cfa_op(machine *m, uint8_t op)
{
    cfi_row *row = m->row;
    bool has_register = op == CFA_DEF_CFA || op == CFA_DEF_CFA_SF || op == CFA_DEF_CFA_REGISTER;
    if (has_register) {
        row->cfa_register = (uint32_t)cursor_uleb(&m->code);
        row->cfa_expression = 0;
    }
    if (op == CFA_DEF_CFA || op == CFA_DEF_CFA_OFFSET)
        row->cfa_offset = (int32_t)cursor_uleb(&m->code);
    else if (op == CFA_DEF_CFA_SF || op == CFA_DEF_CFA_OFFSET_SF)
        row->cfa_offset = (int32_t)read_factored(m, true);
    else if (op == CFA_DEF_CFA_EXPRESSION)
        row->cfa_expression = skip_expression(&m->code);
    else
        return has_register;
    return true;
}

static void run_op(machine *m, uint8_t op)
{
    cursor *code = &m->code;
    switch (op < CFA_ADVANCE_LOC ? op : op & 0xc0) {
    case CFA_ADVANCE_LOC:
        m->location += (op & 0x3fU) * m->function->code_factor;
        break;
    case CFA_ADVANCE_LOC1:
    case CFA_ADVANCE_LOC2:
    case CFA_ADVANCE_LOC4:
        m->location +=
            cursor_unsigned(code, 1U << (op - CFA_ADVANCE_LOC1)) * m->function->code_factor;
        break;
    case CFA_SET_LOC:
        m->location = eh_frame_pointer(m->frames, code, m->function->pointer_encoding);
        break;
    case CFA_OFFSET:
        set_rule(m, op & 0x3f, CFI_AT_OFFSET, read_factored(m, false));
        break;
    case CFA_RESTORE:
        restore_rule(m, op & 0x3f);
        break;
    case CFA_REMEMBER_STATE:
        code->failed |= m->depth == MAX_REMEMBERED;
        if (!code->failed)
            m->remembered[m->depth++] = *m->row;
        break;
    case CFA_RESTORE_STATE:
        code->failed |= m->depth == 0;
        if (!code->failed)
            *m->row = m->remembered[--m->depth];
        break;
    case CFA_GNU_ARGS_SIZE:
        cursor_uleb(code);
        break;
    case CFA_NOP:
    case CFA_NEGATE_RA_STATE: // every return address is stripped, signed or not
        break;
    default:
        if (!run_cfa_op(m, op))
            run_register_op(m, op);
    }
}

static bool run(machine *m, cursor program, uintptr_t pc)
{
    m->code = program;
    while (m->location <= pc && cursor_has_more(&m->code))
        run_op(m, cursor_u8(&m->code));
    return !m->code.failed;
}

bool cfi_find_row(const eh_frame *table, const eh_function *function, uintptr_t pc, cfi_row *row)
{
    *row = (cfi_row){.cfa_register = CPU_REGISTERS};
    machine m; // not cleared: it is large, and this runs for every native frame
    m.frames = &table->frames;
    m.function = function;
    m.location = function->start;
    m.row = row;
    m.initial = *row;
    m.depth = 0;
    if (!run(&m, function->common_program, pc))
        return false;
    m.initial = *row;
    return run(&m, function->program, pc);
}

static bool find_cfa(const eh_section *frames, const cfi_row *row, const cpu_state *state,
                     uintptr_t *cfa)
{
    if (row->cfa_expression != 0)
        return cfi_evaluate(frames, row->cfa_expression, state, NULL, cfa);
    if (row->cfa_register >= CPU_REGISTERS)
        return false;
    *cfa = state->registers[row->cfa_register] + (uintptr_t)(intptr_t)row->cfa_offset;
    return true;
}

static bool apply_rule(const eh_section *frames, cfi_rule rule, int32_t value, uintptr_t cfa,
                       const cpu_state *state, uintptr_t *result)
{
    uintptr_t address = cfa + (uintptr_t)(intptr_t)value;
    switch (rule) {
    case CFI_AT_OFFSET:
        return cpu_load(state, address, result);
    case CFI_IS_OFFSET:
        *result = address;
        return true;
    case CFI_IN_REGISTER:
        if ((uint32_t)value < CPU_REGISTERS)
            *result = state->registers[value];
        return true;
    case CFI_AT_EXPRESSION:
        return cfi_evaluate(frames, (uint32_t)value, state, &cfa, &address) &&
               cpu_load(state, address, result);
    case CFI_IS_EXPRESSION:
        return cfi_evaluate(frames, (uint32_t)value, state, &cfa, result);
    default:
        return true;
    }
}

static bool find_rules(const eh_frame *table, const cpu_state *state, eh_function *function,
                       cfi_row *row)
{
    // A call that never returns may be the last instruction of its function.
    uintptr_t pc = state->interrupted ? state->pc : state->pc - 1;
    return eh_frame_find(table, pc, function) && function->return_column < CPU_REGISTERS &&
           cfi_find_row(table, function, pc, row);
}

cfi_result cfi_step(const eh_frame *table, const cpu_state *state, cpu_state *caller)
{
    eh_function function;
    cfi_row row;
    if (!find_rules(table, state, &function, &row))
        return CFI_FAILED;
    if (row.rule[function.return_column] == CFI_UNDEFINED)
        return CFI_AT_ROOT;

    uintptr_t cfa = 0;
    if (!find_cfa(&table->frames, &row, state, &cfa))
        return CFI_FAILED;
    caller->registers[cpu.sp] = cfa;
    for (size_t i = 0; i < CPU_REGISTERS; i++) {
        if (row.rule[i] == CFI_SAME)
            continue;
        // Only the return address is required. In an epilog, the rule of a register that has been
        // popped may lead nowhere.
        if (!apply_rule(&table->frames, row.rule[i], row.value[i], cfa, state,
                        &caller->registers[i]) &&
            i == function.return_column)
            return CFI_FAILED;
    }
    cpu_return_to(caller, caller->registers[function.return_column]);
    caller->interrupted = function.is_signal_frame;
    return CFI_STEPPED;
}
