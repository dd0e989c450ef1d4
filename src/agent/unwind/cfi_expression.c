// Evaluates the DWARF expressions found in call frame information: those of PLT entries, signal
// frames, realigned stacks and cryptographic assembly. None of them branches, and this does not.
#include "agent/unwind/cfi.h"

enum {
    OP_DEREF = 0x06,
    OP_CONST1U = 0x08, // then 1s, 2u, 2s, 4u, 4s, 8u
    OP_CONST8S = 0x0f,
    OP_CONSTU,
    OP_CONSTS,
    OP_DUP,
    OP_DROP,
    OP_AND = 0x1a,
    OP_MINUS = 0x1c,
    OP_MUL = 0x1e,
    OP_OR = 0x21,
    OP_PLUS,
    OP_PLUS_UCONST,
    OP_SHL,
    OP_SHR,
    OP_XOR = 0x27,
    OP_EQ = 0x29,
    OP_GE,
    OP_GT,
    OP_LE,
    OP_LT,
    OP_NE,
    OP_LIT0 = 0x30,
    OP_LIT31 = 0x4f,
    OP_BREG0 = 0x70,
    OP_BREG31 = 0x8f,
    OP_NOP = 0x96,
};

enum {
    MAX_VALUES = 8
};

typedef struct {
    cursor code;
    uintptr_t values[MAX_VALUES];
    size_t count;
} evaluator;

static void push(evaluator *e, uintptr_t value)
{
    if (e->count == MAX_VALUES)
        e->code.failed = true;
    else
        e->values[e->count++] = value;
}

static uintptr_t pop(evaluator *e)
{
    if (e->count > 0)
        return e->values[--e->count];
    e->code.failed = true;
    return 0;
}

static uintptr_t combine(evaluator *e, uint8_t op)
{
    uintptr_t b = pop(e);
    uintptr_t a = pop(e);
    switch (op) {
    case OP_AND:
        return a & b;
    case OP_OR:
        return a | b;
    case OP_XOR:
        return a ^ b;
    case OP_PLUS:
        return a + b;
    case OP_MINUS:
        return a - b;
    case OP_MUL:
        return a * b;
    case OP_SHL:
        return b < 64 ? a << b : 0;
    case OP_SHR:
        return b < 64 ? a >> b : 0;
    case OP_EQ:
        return a == b;
    case OP_NE:
        return a != b;
    case OP_GE:
        return (intptr_t)a >= (intptr_t)b;
    case OP_GT:
        return (intptr_t)a > (intptr_t)b;
    case OP_LE:
        return (intptr_t)a <= (intptr_t)b;
    case OP_LT:
        return (intptr_t)a < (intptr_t)b;
    default:
        e->code.failed = true;
        return 0;
    }
}

static void run_op(evaluator *e, uint8_t op, const cpu_state *state)
{
    cursor *code = &e->code;
    if (op >= OP_LIT0 && op <= OP_LIT31) {
        push(e, op - OP_LIT0);
    } else if (op >= OP_BREG0 && op <= OP_BREG31) {
        push(e, state->registers[op - OP_BREG0] + cursor_sleb(code));
    } else if (op >= OP_CONST1U && op <= OP_CONST8S) {
        size_t size = (size_t)1 << (op - OP_CONST1U) / 2;
        push(e, op % 2 ? cursor_signed(code, size) : cursor_unsigned(code, size));
    } else if (op == OP_CONSTU || op == OP_CONSTS) {
        push(e, cursor_leb(code, op == OP_CONSTS));
    } else if (op == OP_PLUS_UCONST) {
        push(e, pop(e) + cursor_uleb(code));
    } else if (op == OP_DEREF) {
        uintptr_t word = 0;
        if (!cpu_load(state, pop(e), &word))
            code->failed = true;
        push(e, word);
    } else if (op == OP_DUP) {
        uintptr_t top = pop(e);
        push(e, top);
        push(e, top);
    } else if (op == OP_DROP) {
        pop(e);
    } else if (op != OP_NOP) {
        push(e, combine(e, op));
    }
}

bool cfi_evaluate(const eh_section *frames, uint32_t offset, const cpu_state *state,
                  const uintptr_t *first, uintptr_t *result)
{
    cursor whole = {frames->data, offset, frames->size, false};
    uint64_t length = cursor_uleb(&whole);
    size_t start = whole.at;
    if (!cursor_skip(&whole, length))
        return false;

    evaluator e = {.code = {frames->data, start, whole.at, false}};
    if (first)
        push(&e, *first);
    while (cursor_has_more(&e.code))
        run_op(&e, cursor_u8(&e.code), state);
    uintptr_t value = pop(&e);
    if (!e.code.failed)
        *result = value;
    return !e.code.failed;
}
