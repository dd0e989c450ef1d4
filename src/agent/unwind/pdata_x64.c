// Reads x64 unwind codes, and recognises epilogs, which the codes do not describe. Calls memory.h
// only.
#include "agent/unwind/pdata.h"

const size_t pdata_row_words = 3; // start, end, information

enum {
    PUSH_REGISTER,
    ALLOCATE_LARGE,
    ALLOCATE_SMALL,
    SET_FRAME,
    SAVE_REGISTER,
    SAVE_REGISTER_FAR,
    SAVE_XMM = 8,
    SAVE_XMM_FAR,
    SET_FRAME_FAR = 11, // the runtime's own, for Unix
};

enum {
    RSP = 7,
    HEADER_SIZE = 4,
    EPILOG_BYTES = 40, // eight pops, an add and a jump
};

// From the numbers in instructions to DWARF's.
static const uint8_t dwarf_number[16] = {0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15};

uint32_t pdata_function_size(const uint32_t *row, cursor info)
{
    (void)info;
    return row[1] - row[0];
}

size_t pdata_info_size(cursor info)
{
    cursor_skip(&info, 2);
    return HEADER_SIZE + (size_t)cursor_u8(&info) * 2;
}

static bool pop(cpu_state *state, uintptr_t *into)
{
    uintptr_t sp = state->registers[RSP];
    uintptr_t word = 0;
    if (!cpu_load(state, sp, &word))
        return false;
    state->registers[RSP] = sp + 8;
    *into = word;
    return true;
}

static bool pop_return_address(cpu_state *state)
{
    uintptr_t address = 0;
    if (!pop(state, &address))
        return false;
    cpu_return_to(state, address);
    return true;
}

typedef struct {
    uint8_t done_at; // the offset of the instruction after the one that it describes
    uint8_t op, detail;
    uint64_t operand;
} unwind_code;

static unwind_code read_code(cursor *c)
{
    unwind_code code = {.done_at = cursor_u8(c)};
    uint8_t packed = cursor_u8(c);
    code.op = packed & 0xf;
    code.detail = packed >> 4;
    switch (code.op) {
    case PUSH_REGISTER:
    case SET_FRAME:
        break;
    case ALLOCATE_SMALL:
        code.operand = code.detail * 8U + 8;
        break;
    case ALLOCATE_LARGE:
        code.operand = code.detail ? cursor_u32(c) : cursor_unsigned(c, 2) * 8;
        break;
    case SAVE_REGISTER:
    case SAVE_XMM:
        code.operand = cursor_unsigned(c, 2) * 8;
        break;
    case SAVE_REGISTER_FAR:
    case SAVE_XMM_FAR:
    case SET_FRAME_FAR:
        code.operand = cursor_u32(c);
        break;
    default:
        c->failed = true;
    }
    return code;
}

// `frame` is the header's byte that holds the frame register and its offset.
static bool undo(unwind_code code, uint8_t frame, cpu_state *state)
{
    uintptr_t *sp = &state->registers[RSP];
    uintptr_t *named = &state->registers[dwarf_number[code.detail]];
    uintptr_t frame_pointer = state->registers[dwarf_number[frame & 0xf]];
    switch (code.op) {
    case PUSH_REGISTER:
        return pop(state, named);
    case ALLOCATE_SMALL:
    case ALLOCATE_LARGE:
        *sp += code.operand;
        return true;
    case SET_FRAME:
        *sp = frame_pointer - (frame & 0xf0U);
        return true;
    case SET_FRAME_FAR:
        *sp = frame_pointer - code.operand * 16;
        return true;
    case SAVE_REGISTER:
    case SAVE_REGISTER_FAR:
        return cpu_load(state, *sp + code.operand, named);
    default:
        return true;
    }
}

// The codes list the prolog backwards. Those of an on-stack replacement also undo, at offset 0,
// the frame of the first tier that it took over.
static bool undo_prolog(const pdata_function *function, cpu_state *state)
{
    cursor c = function->info;
    size_t end = c.at + pdata_info_size(c);
    cursor_skip(&c, HEADER_SIZE - 1);
    uint8_t frame = cursor_u8(&c);
    uintptr_t offset = state->pc - function->start;
    while (c.at < end) {
        unwind_code code = read_code(&c);
        if (c.failed || (offset >= code.done_at && !undo(code, frame, state)))
            return false;
    }
    return !c.failed;
}

// The register that the next instruction pops, or -1, leaving the cursor where it was.
static int read_pop(cursor *code)
{
    cursor c = *code;
    uint8_t op = cursor_u8(&c);
    int high = op == 0x41 ? 8 : 0;
    if (high)
        op = cursor_u8(&c);
    if ((op & 0xf8) != 0x58)
        return -1;
    *code = c;
    return dwarf_number[high + (op & 7)];
}

// What the next instruction adds to rsp, or 0, leaving the cursor where it was.
static uint64_t read_add_rsp(cursor *code)
{
    cursor c = *code;
    uint64_t op = cursor_unsigned(&c, 3);
    if (op != 0xc48348 && op != 0xc48148)
        return 0;
    uint64_t amount = cursor_signed(&c, op == 0xc48348 ? 1 : 4);
    *code = c;
    return amount;
}

// A return or a tail call. The JIT marks an indirect tail call with a needless REX.W prefix, to
// tell it from the jump of a switch.
static bool leaves_function(const pdata_function *function, uintptr_t pc, cursor c)
{
    uint8_t op = cursor_u8(&c);
    if (op == 0xe9) {
        uintptr_t target = cursor_signed(&c, 4);
        target += pc + c.at;
        return target <= function->start || target >= function->end;
    }
    if ((op & 0xf8) == 0x48)
        return cursor_u8(&c) == 0xff && (cursor_u8(&c) & 0x38) == 0x20;
    return op == 0xc3 || (op == 0xff && cursor_u8(&c) == 0x25);
}

// Up to the instruction that frees the locals, the prolog's codes still hold. So it is enough to
// know what follows that: pops, which the JIT uses nowhere else, and the way out.
static bool is_in_epilog(const pdata_function *function, uintptr_t pc, cursor code)
{
    return read_pop(&code) >= 0 || leaves_function(function, pc, code);
}

static bool finish_epilog(cursor code, cpu_state *state)
{
    for (;;) {
        int popped = read_pop(&code);
        if (popped >= 0 && !pop(state, &state->registers[popped]))
            return false;
        uint64_t added = popped < 0 ? read_add_rsp(&code) : 0;
        if (popped < 0 && added == 0)
            return true;
        state->registers[RSP] += added;
    }
}

bool pdata_step(const pdata_function *function, cpu_state *state)
{
    if (state->interrupted) {
        uint8_t bytes[EPILOG_BYTES];
        size_t left = function->end - state->pc;
        cursor code = {bytes, 0, left < sizeof bytes ? left : sizeof bytes, false};
        if (state->is_running && state->pc % MEMORY_PAGE + code.end <= MEMORY_PAGE)
            code.data = memory_at(state->pc);
        else if (!memory_read(state->pc, bytes, code.end))
            return false;
        if (is_in_epilog(function, state->pc, code))
            return finish_epilog(code, state) && pop_return_address(state);
    }
    return undo_prolog(function, state) && pop_return_address(state);
}
