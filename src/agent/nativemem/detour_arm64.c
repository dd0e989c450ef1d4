// Replaces a function's first instruction, or its second if the first is where indirect calls must
// land. The encodings are from the Arm Architecture Reference Manual.
#include "agent/nativemem/detour.h"

#include "agent/unwind/memory.h"

#include <string.h>

#define B UINT32_C(0x14000000)
#define BR_X16 UINT32_C(0xd61f0200)
#define BTI_C UINT32_C(0xd503245f)
#define BTI_JC UINT32_C(0xd50324df)
#define PACIASP UINT32_C(0xd503233f)
#define AUTIASP UINT32_C(0xd50323bf)
#define MOVZ UINT32_C(0xd2800000)
#define MOVK UINT32_C(0xf2800000)

enum {
    SIZE = sizeof(uint32_t),
    BRANCH_REACH = 1 << 27,
    X5 = 5,
    X16 = 16,
};

typedef struct {
    uint8_t *at;
    bool is_out_of_reach;
} emitter;

static uint32_t instruction_at(uintptr_t address)
{
    uint32_t instruction;
    memcpy(&instruction, memory_at(address), SIZE);
    return instruction;
}

static intptr_t signed_field(uint32_t instruction, unsigned low, unsigned bits)
{
    intptr_t field = instruction >> low & ((1u << bits) - 1);
    return field >> (bits - 1) ? field - ((intptr_t)1 << bits) : field;
}

static bool is_jump(uint32_t it)
{
    return (it & 0xfc000000) == B;
}

// The width of the distance in b.cond, cbz and tbz; 0 for any other instruction.
static unsigned conditional_bits(uint32_t it)
{
    if ((it & 0xff000000) == 0x54000000 || (it & 0x7e000000) == 0x34000000)
        return 19;
    return (it & 0x7e000000) == 0x36000000 ? 14 : 0;
}

// Where a direct branch goes; or 0.
static uintptr_t target_of(uintptr_t address)
{
    uint32_t it = instruction_at(address);
    if (is_jump(it))
        return address + (uintptr_t)(signed_field(it, 0, 26) * SIZE);
    unsigned bits = conditional_bits(it);
    return bits ? address + (uintptr_t)(signed_field(it, 5, bits) * SIZE) : 0;
}

static uintptr_t find_site(const detour_function *function)
{
    uint32_t first = instruction_at(function->start);
    return function->start + (first == BTI_C || first == BTI_JC || first == PACIASP ? SIZE : 0);
}

bool detour_plan(const detour_function *function, detour *plan)
{
    if (function->start % SIZE || function->end - function->start < SIZE)
        return false;
    *plan = (detour){find_site(function), SIZE, .reach = BRANCH_REACH - DETOUR_STUB_STEP};
    if (plan->site + SIZE > function->end)
        return false;
    for (uintptr_t at = function->start; at + SIZE <= function->end; at += SIZE)
        if (plan->site != function->start && target_of(at) == plan->site)
            return false;
    uint32_t it = instruction_at(plan->site);
    if (is_jump(it) && detour_is_foreign_target(function, target_of(plan->site)))
        return false;
    bool loads_literal = (it & 0x3b000000) == 0x18000000;
    // Calls, returns, breakpoints and hints, such as the other ways to sign a return address.
    bool is_other_control = (it & 0x1c000000) == 0x14000000 && !target_of(plan->site) &&
                            (it & 0xfff00000) != 0xd5300000 && it != 0xd503201f; // mrs, nop
    return !loads_literal && !is_other_control;
}

static void emit(emitter *e, uint32_t instruction)
{
    memcpy(e->at, &instruction, SIZE);
    e->at += SIZE;
}

static bool encode_jump(uintptr_t from, uintptr_t to, uint32_t *jump)
{
    *jump = B | ((uint32_t)((to - from) / SIZE) & 0x03ffffff);
    return to - from + BRANCH_REACH < 2 * (uintptr_t)BRANCH_REACH;
}

static void emit_jump(emitter *e, uintptr_t target)
{
    uint32_t jump;
    e->is_out_of_reach |= !encode_jump((uintptr_t)e->at, target, &jump);
    emit(e, jump);
}

static void emit_constant(emitter *e, unsigned number, uint64_t value)
{
    for (uint32_t part = 0; part < 4; part++)
        emit(e, (part ? MOVK : MOVZ) | part << 21 | (uint32_t)(value >> 16 * part & 0xffff) << 5 |
                    number);
}

static void emit_copy_and_return(emitter *e, uintptr_t site)
{
    uint32_t it = instruction_at(site);
    unsigned bits = conditional_bits(it);
    if ((it & 0x1f000000) == 0x10000000) { // adr and adrp
        uintptr_t offset = (uintptr_t)(signed_field(it, 5, 19) * 4 + (it >> 29 & 3));
        emit_constant(e, it & 31, it >> 31 ? ((site >> 12) + offset) << 12 : site + offset);
    } else if (bits) { // it skips the jump back, to one that goes to its target
        emit(e, (it & ~(((1u << bits) - 1) << 5)) | 2 << 5);
    } else if (!is_jump(it)) {
        emit(e, it);
    }
    if (!is_jump(it))
        emit_jump(e, site + SIZE);
    if (target_of(site))
        emit_jump(e, target_of(site));
}

bool detour_write_stub(const detour_function *function, detour *plan, uint8_t *stub,
                       uintptr_t handler, const void *context)
{
    emitter e = {.at = stub};
    bool is_signed = instruction_at(function->start) == PACIASP;
    if (is_signed)
        emit(&e, AUTIASP);
    if (function->arguments < 6)
        emit_constant(&e, X5, (uintptr_t)context);
    emit_constant(&e, X16, handler);
    emit(&e, BR_X16);

    plan->original = (uintptr_t)e.at;
    if (is_signed)
        emit(&e, PACIASP);
    emit_copy_and_return(&e, plan->site);

    uint32_t jump;
    bool is_near = encode_jump(plan->site, (uintptr_t)stub, &jump);
    memcpy(plan->jump, &jump, SIZE);
    return is_near && !e.is_out_of_reach;
}

uintptr_t detour_jump_target(const detour_function *function)
{
    if (function->end - function->start < SIZE)
        return 0;
    uintptr_t site = find_site(function);
    return site + SIZE <= function->end && is_jump(instruction_at(site)) ? target_of(site) : 0;
}
