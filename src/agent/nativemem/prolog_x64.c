// Knows what the usual instructions of a prolog write. It stops at any other.
#include "agent/nativemem/prolog_x64.h"

#include "agent/unwind/memory.h"

#include <string.h>

enum {
    RAX,
    RCX,
    RDX,
    RSP = 4,
    RSI = 6,
    RDI,
    R8,
    R9,
    R10,
    R11,
    REGISTERS = 16
};

enum {
    REX_B = 1,
    REX_R = 4,
    REX_W = 8,
    JE = 0x74,
    JS = 0x78,
};

#define ANYTHING UINT32_MAX

typedef struct {
    uint32_t writable;          // a bit for each register
    uint32_t copies[REGISTERS]; // of each, the others that hold the same
    int32_t room;               // the bytes of stack above the pointer that hold no saved register
    bool has_first_argument, has_tested_it; // in its register; in the flags
} state;

prolog_step prolog_step_at(uintptr_t address, uintptr_t end)
{
    uint8_t code[X64_MAX_READ] = {0};
    memcpy(code, memory_at(address), end - address < sizeof code ? end - address : sizeof code);
    prolog_step step = {address, .it = x64_decode(code)};
    if (step.it.length > end - address)
        step.it.length = 0;
    return step;
}

static unsigned reg_of(const x64_instruction *it)
{
    return (it->modrm >> 3 & 7u) | (it->rex & REX_R ? 8 : 0);
}

static unsigned rm_of(const x64_instruction *it)
{
    return (it->modrm & 7u) | (it->rex & REX_B ? 8 : 0);
}

static unsigned in_opcode(const x64_instruction *it)
{
    return (it->opcode & 7u) | (it->rex & REX_B ? 8 : 0);
}

int prolog_pushed(const x64_instruction *it)
{
    bool is_plain = it->length == 1 + (it->rex != 0); // a prefix would make it push two bytes
    return (it->opcode & ~7) == 0x50 && is_plain && in_opcode(it) != RSP ? (int)in_opcode(it) : -1;
}

int32_t prolog_allocated(const x64_instruction *it)
{
    bool is_sub = (it->opcode == 0x81 || it->opcode == 0x83) && it->modrm == 0xec;
    return is_sub && it->rex == (0x40 | REX_W) && it->immediate > 0 ? it->immediate : 0;
}

static bool is_conditional_jump(const x64_instruction *it)
{
    return (it->opcode & ~15) == 0x70 || (it->opcode & ~15) == 0x0f80;
}

uintptr_t prolog_target(const prolog_step *step)
{
    const x64_instruction *it = &step->it;
    bool is_direct = is_conditional_jump(it) || it->opcode == 0xe8 || it->opcode == 0xe9 ||
                     it->opcode == 0xeb || (it->opcode & ~3) == 0xe0;
    return is_direct ? step->address + it->length + (uintptr_t)(intptr_t)it->immediate : 0;
}

// The registers that it writes, flags aside. ANYTHING if it writes memory, or is not known.
static uint32_t written_by(const x64_instruction *it)
{
    unsigned opcode = it->opcode, operation = it->modrm >> 3 & 7;
    uint32_t reg = 1u << reg_of(it), rm = it->modrm >> 6 == 3 ? 1u << rm_of(it) : ANYTHING;
    if (opcode >= 0x38 && opcode <= 0x3d) // cmp
        return 0;
    if (opcode < 0x38) // the other arithmetic, on more than a byte
        return opcode % 8 == 1 ? rm : opcode % 8 == 3 ? reg : opcode % 8 == 5 ? 1 << RAX : ANYTHING;
    if ((opcode & ~7u) == 0xb8) // mov of a constant
        return 1u << in_opcode(it);
    if ((opcode & ~15u) == 0x0f40) // cmov
        return reg;
    if ((opcode & ~15u) == 0x0f90) // set, which with no prefix may name the second byte of rax
        return it->rex || rm_of(it) < RSP ? rm : ANYTHING;
    switch (opcode) {
    case 0x84: // test
    case 0x85:
    case 0xa8:
    case 0xa9:
    case 0x0f1f: // nop
        return 0;
    case 0x0f1e: // endbr64
        return it->modrm == 0xfa ? 0 : ANYTHING;
    case 0x80: // arithmetic with a constant, of which 7 is cmp
    case 0x81:
    case 0x83:
        return operation == 7 ? 0 : opcode == 0x80 ? ANYTHING : rm;
    case 0xf6: // test
        return operation == 0 ? 0 : ANYTHING;
    case 0xf7: // test, not, neg, mul
        return operation == 0 ? 0 : operation < 4 ? rm : 1 << RAX | 1 << RDX;
    case 0x89: // mov
    case 0xc7:
    case 0xc1: // shifts
    case 0xd1:
        return rm;
    case 0x8b: // mov, lea, movsxd, movzx, imul
    case 0x8d:
    case 0x63:
    case 0x0fb6:
    case 0x0fb7:
    case 0x0faf:
        return reg;
    default:
        return ANYTHING;
    }
}

static bool stores_a_local(const x64_instruction *it, const state *s)
{
    bool is_from_rsp = it->modrm >> 6 != 3 && rm_of(it) == RSP && it->sib == 0x24 && !(it->rex & 2);
    return it->opcode == 0x89 && is_from_rsp && it->displacement <= s->room - 8;
}

static bool is_copy(const x64_instruction *it)
{
    return it->opcode == 0x89 || it->opcode == 0x8b || it->opcode == 0x8d;
}

static void note_copy(const x64_instruction *it, state *s)
{
    if ((it->opcode == 0x89 || it->opcode == 0x8b) && it->modrm >> 6 == 3 && it->rex & REX_W) {
        s->copies[reg_of(it)] |= 1u << rm_of(it);
        s->copies[rm_of(it)] |= 1u << reg_of(it);
    }
}

// One register that is needed may be overwritten, if a spare one has a copy and can keep it.
static bool follow_write(prolog_step *step, uint32_t written, state *s)
{
    uint32_t needed = written & ~s->writable;
    if (needed) {
        step->lost = (uint8_t)__builtin_ctz(needed);
        uint32_t spare = s->copies[step->lost] & s->writable & ~written;
        if (needed != 1u << step->lost || step->lost == RSP || !spare)
            return false;
        step->needs_copy = true;
        step->copy = (uint8_t)__builtin_ctz(spare);
        s->writable ^= needed | 1u << step->copy;
    }
    for (unsigned i = 0; i < REGISTERS; i++)
        s->copies[i] = written >> i & 1 ? 0 : s->copies[i] & ~written;
    s->has_first_argument &= !(written >> RDI & 1);
    note_copy(&step->it, s);
    return true;
}

// False if the state after the instruction cannot be undone.
static bool follow(const detour_function *function, prolog_step *step, state *s)
{
    const x64_instruction *it = &step->it;
    if (is_conditional_jump(it)) {
        unsigned condition = 0x70 | (it->opcode & 15);
        return !function->needs_every_call ||
               (s->has_tested_it && (condition == JE || condition == JS));
    }
    if (prolog_pushed(it) >= 0) {
        s->writable |= 1u << prolog_pushed(it);
        s->room = 0;
        return true;
    }
    if (!is_copy(it))
        s->has_tested_it = s->has_first_argument && it->opcode == 0x85 && it->modrm == 0xff &&
                           it->rex == (0x40 | REX_W);
    if (prolog_allocated(it)) {
        s->room = prolog_allocated(it);
        return true;
    }
    uint32_t written = stores_a_local(it, s) ? 0 : written_by(it);
    return written != ANYTHING && follow_write(step, written, s);
}

void prolog_read(const detour_function *function, prolog *read)
{
    static const uint8_t arguments[] = {RDI, RSI, RDX, RCX, R8, R9};
    state s = {1 << RAX | 1 << R10 | 1 << R11, .has_first_argument = true};
    for (size_t i = function->arguments; i < sizeof arguments; i++)
        s.writable |= 1u << arguments[i];

    read->count = 0;
    for (uintptr_t at = function->start; at < function->end && read->count < PROLOG_MAX_STEPS;) {
        prolog_step *step = &read->steps[read->count];
        *step = prolog_step_at(at, function->end);
        read->count += step->it.length != 0;
        if (!step->it.length || !follow(function, step, &s))
            return;
        at += step->it.length;
    }
}
