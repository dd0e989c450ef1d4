// Reads the function forward to a return, keeping account of rsp and rbp alone. Every way there
// leaves the stack the same, so branches are taken by chance, and a dead end means another try.
// Calls instruction_x64.h and memory.h only.
#include "agent/unwind/instruction_scan.h"
#include "agent/unwind/instruction_x64.h"

#include <string.h>

enum {
    MAX_TRIES = 8,
    LONGEST_TRY = 400, // instructions
    WINDOW = 256,
    WORD = 8,
};

typedef struct {
    uintptr_t start; // 0 before the first read
    uint8_t bytes[WINDOW];
} window;

typedef struct {
    uintptr_t pc, sp, fp;
    uintptr_t fp_slot, pushed_fp; // if the way has itself pushed rbp
    uintptr_t highest_call;       // rsp at a call
    uint32_t chance;
} way;

typedef enum {
    GOES_ON,
    RETURNS,
    DEAD_END
} outcome;

static const uint8_t *code_at(window *code, uintptr_t pc)
{
    if (code->start == 0 || pc - code->start > WINDOW - X64_DECODE_REACH) {
        code->start = memory_read(pc, code->bytes, WINDOW) ? pc : 0;
        if (code->start == 0)
            return NULL;
    }
    return code->bytes + (pc - code->start);
}

static bool toss(way *w)
{
    w->chance = w->chance * 1664525 + 1013904223;
    return w->chance >> 31;
}

static outcome pop_fp(const cpu_state *state, way *w)
{
    w->fp = w->pushed_fp;
    bool ok = w->sp == w->fp_slot || cpu_load(state, w->sp, &w->fp);
    w->sp += WORD;
    return ok ? GOES_ON : DEAD_END;
}

// add, sub, mov and lea, between rsp and rbp.
static void move_pointers(way *w, x64_instruction it)
{
    unsigned form = (unsigned)it.opcode << 8 | it.modrm;
    if (form == 0x83c4 || form == 0x81c4)
        w->sp += (uintptr_t)it.immediate;
    else if (form == 0x83ec || form == 0x81ec)
        w->sp -= (uintptr_t)it.immediate;
    else if (form == 0x89e5)
        w->fp = w->sp;
    else if (form == 0x89ec || form == 0x8d65 || form == 0x8da5)
        w->sp = w->fp + (uintptr_t)it.displacement;
    else if ((form == 0x8d64 || form == 0x8da4) && it.sib == 0x24)
        w->sp += (uintptr_t)it.displacement;
}

// At a branch, `other` becomes the way not taken.
static outcome follow(const cpu_state *state, way *w, way *other, x64_instruction it)
{
    unsigned op = it.opcode, group = op == 0xff ? it.modrm >> 3 & 7 : 0;
    bool is_rbp = (op & 7) == 5 && !(it.rex & 1);
    bool is_conditional = (op & 0xfff0) == 0x70 || (op & 0xfff0) == 0x0f80;
    w->pc += it.length;
    if (op == 0xc3) // ret
        return RETURNS;
    if (group == 4 && w->sp % 16 == WORD) // a tail call leaves the stack as a call does
        return RETURNS;
    if (op == 0xc9) { // leave
        w->sp = w->fp;
        return pop_fp(state, w);
    }
    if (op == 0x5d && is_rbp)
        return pop_fp(state, w);

    if (is_conditional) {
        way *jumps = toss(w) ? w : other;
        *other = *w;
        jumps->pc += (uintptr_t)it.immediate;
    } else if (op == 0xe9 || op == 0xeb) {
        w->pc += (uintptr_t)it.immediate;
    } else if (op == 0xe8 || group == 2 || group == 4) { // after a switch comes one of its cases
        w->highest_call = w->sp > w->highest_call ? w->sp : w->highest_call;
    } else if ((op & 0xfff8) == 0x50 || op == 0x68 || op == 0x6a || group == 6) {
        w->sp -= WORD;
        if (op == 0x55 && is_rbp) {
            w->fp_slot = w->sp;
            w->pushed_fp = w->fp;
        }
    } else if ((op & 0xfff8) == 0x58) {
        w->sp += WORD;
    } else if (it.rex == 0x48) {
        move_pointers(w, it);
    }
    return GOES_ON;
}

static bool reaches_return(const cpu_state *state, window *code, way *w)
{
    outcome next = GOES_ON;
    way other = {0};
    for (int i = 0; i < LONGEST_TRY && next == GOES_ON; i++) {
        const uint8_t *bytes = code_at(code, w->pc);
        x64_instruction it = bytes ? x64_decode(bytes) : (x64_instruction){0};
        next = it.length ? follow(state, w, &other, it) : DEAD_END;
        if (next == DEAD_END && other.pc) { // musl's allocator has an assertion every few lines
            *w = other;
            other.pc = 0;
            next = GOES_ON;
        }
    }
    // Past a call that never returns lies another function, whose return is at that call's rsp.
    return next == RETURNS && (w->sp > w->highest_call || w->sp % 16 == WORD);
}

// What starts a process or a thread calls through a pointer, and hands the result to exit or
// pthread_exit: `call *rbx` or `call *(rbx)`, or the like; then `mov edi, eax`; then a call.
static bool is_root(const uint8_t *two_before)
{
    const uint8_t *next = two_before + 2 + (two_before[2] == 0x48);
    return two_before[0] == 0xff && (two_before[1] & 0x38) == 0x10 &&
           memcmp(next, "\x89\xc7\xe8", 3) == 0;
}

cfi_result instruction_scan_step(const cpu_state *state, cpu_state *caller)
{
    window code;
    code.start = 0;
    const uint8_t *before = state->interrupted ? NULL : code_at(&code, state->pc - 2);
    if (before && is_root(before))
        return CFI_AT_ROOT;

    uint32_t chance = 0;
    for (int i = 0; i < MAX_TRIES; i++) {
        way w = {.pc = state->pc,
                 .sp = cpu_sp(state),
                 .fp = state->registers[cpu.fp],
                 .highest_call = state->interrupted ? 0 : cpu_sp(state),
                 .chance = chance};
        uintptr_t address = 0;
        if (reaches_return(state, &code, &w) && cpu_load(state, w.sp, &address) &&
            cpu_follows_call(address)) {
            caller->registers[cpu.sp] = w.sp + WORD;
            caller->registers[cpu.fp] = w.fp;
            cpu_return_to(caller, address);
            return CFI_STEPPED;
        }
        if (w.chance == chance) // no branch: every try would be the same
            break;
        chance = w.chance;
    }
    return CFI_FAILED;
}
