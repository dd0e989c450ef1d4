// Reads the function forward to a return, tracking only rsp and rbp. Every path there leaves the
// stack the same, so branches are taken at random, and a dead end means another try. Calls
// instruction_x64.h and memory.h only.
#include "agent/unwind/instruction_scan.h"
#include "agent/unwind/instruction_x64.h"

#include <string.h>

enum {
    MAX_TRIES = 8,
    MAX_TRY_LENGTH = 400, // instructions
    WINDOW = 256,
    WORD = 8,
};

typedef struct {
    uintptr_t start; // 0 before the first read
    uint8_t bytes[WINDOW];
} window;

typedef struct {
    uintptr_t pc, sp, fp;
    uintptr_t fp_slot, pushed_fp; // if the path has itself pushed rbp
    uintptr_t highest_call;       // rsp at a call
    uint32_t random;
} path;

typedef enum {
    CONTINUES,
    RETURNS,
    DEAD_END
} outcome;

static const uint8_t *code_at(window *code, uintptr_t pc)
{
    if (code->start == 0 || pc - code->start > WINDOW - X64_MAX_READ) {
        code->start = memory_read(pc, code->bytes, WINDOW) ? pc : 0;
        if (code->start == 0)
            return NULL;
    }
    return code->bytes + (pc - code->start);
}

static bool random_bit(path *p)
{
    p->random = p->random * 1664525 + 1013904223;
    return p->random >> 31;
}

static outcome pop_fp(const cpu_state *state, path *p)
{
    p->fp = p->pushed_fp;
    bool ok = p->sp == p->fp_slot || cpu_load(state, p->sp, &p->fp);
    p->sp += WORD;
    return ok ? CONTINUES : DEAD_END;
}

// add, sub, mov and lea, between rsp and rbp.
static void move_pointers(path *p, x64_instruction it)
{
    unsigned form = (unsigned)it.opcode << 8 | it.modrm;
    if (form == 0x83c4 || form == 0x81c4)
        p->sp += (uintptr_t)it.immediate;
    else if (form == 0x83ec || form == 0x81ec)
        p->sp -= (uintptr_t)it.immediate;
    else if (form == 0x89e5)
        p->fp = p->sp;
    else if (form == 0x89ec || form == 0x8d65 || form == 0x8da5)
        p->sp = p->fp + (uintptr_t)it.displacement;
    else if ((form == 0x8d64 || form == 0x8da4) && it.sib == 0x24)
        p->sp += (uintptr_t)it.displacement;
}

// At a branch, `other` becomes the path not taken.
static outcome follow(const cpu_state *state, path *p, path *other, x64_instruction it)
{
    unsigned op = it.opcode, group = op == 0xff ? it.modrm >> 3 & 7 : 0;
    bool is_rbp = (op & 7) == 5 && !(it.rex & 1);
    bool is_conditional = (op & 0xfff0) == 0x70 || (op & 0xfff0) == 0x0f80;
    p->pc += it.length;
    if (op == 0xc3) // ret
        return RETURNS;
    if (group == 4 && p->sp % 16 == WORD) // a tail call leaves the stack as a call does
        return RETURNS;
    if (op == 0xc9) { // leave
        p->sp = p->fp;
        return pop_fp(state, p);
    }
    if (op == 0x5d && is_rbp)
        return pop_fp(state, p);

    if (is_conditional) {
        path *jumps = random_bit(p) ? p : other;
        *other = *p;
        jumps->pc += (uintptr_t)it.immediate;
    } else if (op == 0xe9 || op == 0xeb) {
        p->pc += (uintptr_t)it.immediate;
    } else if (op == 0xe8 || group == 2 || group == 4) { // after a switch comes one of its cases
        p->highest_call = p->sp > p->highest_call ? p->sp : p->highest_call;
    } else if ((op & 0xfff8) == 0x50 || op == 0x68 || op == 0x6a || group == 6) {
        p->sp -= WORD;
        if (op == 0x55 && is_rbp) {
            p->fp_slot = p->sp;
            p->pushed_fp = p->fp;
        }
    } else if ((op & 0xfff8) == 0x58) {
        p->sp += WORD;
    } else if (it.rex == 0x48) {
        move_pointers(p, it);
    }
    return CONTINUES;
}

static bool reaches_return(const cpu_state *state, window *code, path *p)
{
    outcome next = CONTINUES;
    path other = {0};
    for (int i = 0; i < MAX_TRY_LENGTH && next == CONTINUES; i++) {
        const uint8_t *bytes = code_at(code, p->pc);
        x64_instruction it = bytes ? x64_decode(bytes) : (x64_instruction){0};
        next = it.length ? follow(state, p, &other, it) : DEAD_END;
        if (next == DEAD_END && other.pc) { // musl's allocator has an assertion every few lines
            *p = other;
            other.pc = 0;
            next = CONTINUES;
        }
    }
    // Past a call that never returns lies another function, whose return is at that call's rsp.
    return next == RETURNS && (p->sp > p->highest_call || p->sp % 16 == WORD);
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

    uint32_t random = 0;
    for (int i = 0; i < MAX_TRIES; i++) {
        path p = {.pc = state->pc,
                  .sp = cpu_sp(state),
                  .fp = state->registers[cpu.fp],
                  .highest_call = state->interrupted ? 0 : cpu_sp(state),
                  .random = random};
        uintptr_t address = 0;
        if (reaches_return(state, &code, &p) && cpu_load(state, p.sp, &address) &&
            cpu_follows_call(address)) {
            caller->registers[cpu.sp] = p.sp + WORD;
            caller->registers[cpu.fp] = p.fp;
            cpu_return_to(caller, address);
            return CFI_STEPPED;
        }
        if (p.random == random) // no branch: every try would be the same
            break;
        random = p.random;
    }
    return CFI_FAILED;
}
