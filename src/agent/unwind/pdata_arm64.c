// Reads arm64 unwind codes. Each stands for one instruction of a prolog or an epilog, so the
// instructions themselves are never read. Calls memory.h only.
#include "agent/unwind/pdata.h"

const size_t pdata_row_words = 2; // start, information; the runtime never packs the two

enum {
    FP = 29,
    LR = 30,
    SP = 31,
    NO_REGISTER = 32, // or a floating-point one, which no walk needs
};

enum {
    ALLOC_LARGE = 0xe0,
    SET_FP,
    ADD_FP,
    NOP,
    END,
    END_CHAINED, // the codes after it undo a prolog that ran in another fragment
    SAVE_NEXT,
    SIGN_LR = 0xfc,
};

typedef struct {
    uint32_t function_size;
    bool one_epilog; // it ends the function, and `epilogs` is the place of its codes
    uint32_t epilogs;
    cursor scopes, codes;
} header;

static header read_header(cursor c)
{
    uint32_t word = cursor_u32(&c);
    header h = {(word & 0x3ffff) * 4, word >> 21 & 1, word >> 22 & 0x1f, {0}, {0}};
    size_t code_words = word >> 27;
    if (h.epilogs == 0 && code_words == 0) {
        word = cursor_u32(&c);
        h.epilogs = word & 0xffff;
        code_words = word >> 16 & 0xff;
    }
    h.scopes = c;
    h.codes = c;
    h.codes.at += h.one_epilog ? 0 : (size_t)h.epilogs * 4;
    h.codes.end = h.codes.at + code_words * 4;
    return h;
}

uint32_t pdata_function_size(const uint32_t *row, cursor info)
{
    (void)row;
    return read_header(info).function_size;
}

size_t pdata_info_size(cursor info)
{
    return read_header(info).codes.end - info.at;
}

// Codes are big-endian, and their first byte gives their length.
static uint32_t read_code(cursor *c, uint8_t *op)
{
    *op = cursor_u8(c);
    size_t more = *op == ALLOC_LARGE ? 3 : (*op >= 0xc0 && *op < 0xe0) || *op == ADD_FP;
    uint32_t code = *op;
    while (more-- > 0)
        code = code << 8 | cursor_u8(c);
    return code;
}

static uint32_t count_instructions(cursor c)
{
    for (uint32_t count = 0;; count++) {
        uint8_t op = 0;
        read_code(&c, &op);
        if (c.failed || op == END || op == END_CHAINED)
            return count;
    }
}

// What one instruction did: allocated stack, then stored up to two registers.
typedef struct {
    uint32_t first, second;
    uint32_t offset, allocated;
} store;

static store decode_short(uint8_t op)
{
    if (op < 0x20)
        return (store){NO_REGISTER, NO_REGISTER, 0, op * 16U};
    if (op < 0x40)
        return (store){19, 20, 0, (op & 0x1fU) * 8};
    if (op < 0x80)
        return (store){FP, LR, (op & 0x3fU) * 8, 0};
    return (store){FP, LR, 0, (op & 0x3fU) * 8 + 8};
}

static store decode_long(uint8_t op, uint32_t code)
{
    uint32_t reg = 19 + (code >> 6 & 0xf);
    uint32_t wide = (code & 0x3f) * 8;
    uint32_t narrow = (code & 0x1f) * 8;
    if (op < 0xc8)
        return (store){NO_REGISTER, NO_REGISTER, 0, (code & 0x7ff) * 16};
    if (op < 0xcc)
        return (store){reg, reg + 1, wide, 0};
    if (op < 0xd0)
        return (store){reg, reg + 1, 0, wide + 8};
    if (op < 0xd4)
        return (store){reg, NO_REGISTER, wide, 0};
    if (op < 0xd6)
        return (store){19 + (code >> 5 & 0xf), NO_REGISTER, 0, narrow + 8};
    if (op < 0xd8)
        return (store){19 + 2 * (code >> 6 & 7), LR, wide, 0};
    if (op == 0xda || op == 0xdb)
        return (store){NO_REGISTER, NO_REGISTER, 0, wide + 8};
    if (op == 0xde)
        return (store){NO_REGISTER, NO_REGISTER, 0, narrow + 8};
    return (store){NO_REGISTER, NO_REGISTER, 0, op == ALLOC_LARGE ? (code & 0xffffff) * 16 : 0};
}

static bool restore(cpu_state *state, uint32_t reg, uint32_t offset)
{
    return reg > LR || cpu_load(state, state->registers[SP] + offset, &state->registers[reg]);
}

// `more_pairs` counts the SAVE_NEXT codes before this one: each stored the next two registers.
static bool undo_store(cpu_state *state, store s, uint32_t more_pairs)
{
    if (!restore(state, s.first, s.offset) || !restore(state, s.second, s.offset + 8))
        return false;
    for (uint32_t i = 2; i < 2 + 2 * more_pairs && s.first + i < FP; i++)
        if (!restore(state, s.first + i, s.offset + 8 * i))
            return false;
    state->registers[SP] += s.allocated;
    return true;
}

static bool undo(cursor c, uint32_t skip, cpu_state *state)
{
    uint32_t more_pairs = 0;
    for (;;) {
        uint8_t op = 0;
        uint32_t code = read_code(&c, &op);
        if (c.failed || op == END)
            return !c.failed;
        if (skip > 0) {
            skip--;
        } else if (op == SET_FP || op == ADD_FP) {
            state->registers[SP] = state->registers[FP] - (op == ADD_FP ? (code & 0xff) * 8 : 0);
        } else if (op == SAVE_NEXT) {
            more_pairs++;
        } else if (op <= ALLOC_LARGE) {
            if (!undo_store(state, op < 0xc0 ? decode_short(op) : decode_long(op, code),
                            more_pairs))
                return false;
            more_pairs = 0;
        } else if (op != NOP && op != END_CHAINED && op != SIGN_LR) {
            return false;
        }
    }
}

// If instruction number `at` is in an epilog, moves `codes` to that epilog's and says how many of
// its instructions have run.
static bool find_epilog(header h, uint32_t at, cursor *codes, uint32_t *done)
{
    for (uint32_t i = 0; i < (h.one_epilog ? 1 : h.epilogs); i++) {
        uint32_t scope = h.one_epilog ? 0 : cursor_u32(&h.scopes);
        cursor c = h.codes;
        cursor_skip(&c, h.one_epilog ? h.epilogs : scope >> 22);
        uint32_t length = count_instructions(c) + 1; // END stands for the return
        uint32_t start = h.one_epilog ? h.function_size / 4 - length : scope & 0x3ffff;
        if (at >= start && at - start < length) {
            *codes = c;
            *done = at - start;
            return true;
        }
    }
    return false;
}

bool pdata_step(const pdata_function *function, cpu_state *state)
{
    header h = read_header(function->info);
    if (h.codes.end > function->info.end)
        return false;
    uint32_t at = (uint32_t)(state->pc - function->start) / 4;
    uint32_t prolog = count_instructions(h.codes);
    cursor codes = h.codes;
    uint32_t skip = 0;
    if (at < prolog)
        skip = prolog - at;
    else if (state->interrupted)
        find_epilog(h, at, &codes, &skip);
    if (!undo(codes, skip, state))
        return false;
    cpu_return_to(state, state->registers[LR]);
    return true;
}
