// Replaces the first instruction of a prolog that is long enough for a jump and lies in one cache
// line, so that one store changes it for every core.
#include "agent/nativemem/detour.h"

#include "agent/nativemem/prolog_x64.h"
#include "agent/unwind/memory.h"

#include <string.h>

enum {
    CALL = 0xe8,
    JUMP = 0xe9,
    SHORT_JUMP = 0xeb,
    JUMP_SIZE = 5,
    SHORT_REACH = 128,
    END_BRANCH = 0x0f1e,
    MAX_STEP_BYTES = 18, // of its copy and its undoing
};

_Static_assert(PROLOG_MAX_STEPS *MAX_STEP_BYTES + 64 <= DETOUR_STUB_SIZE, "the stub must fit");

typedef struct {
    uint8_t *at;
    bool is_out_of_reach;
} emitter;

static bool is_call(const x64_instruction *it)
{
    return it->opcode == CALL || (it->opcode == 0xff && (it->modrm >> 3 & 6) == 2);
}

// The stub has no unwind table, so no exception may pass through it. `loop` has no long form.
static bool can_copy(const detour_function *function, const prolog_step *step)
{
    return !(function->may_throw && is_call(&step->it)) && (step->it.opcode & ~3) != 0xe0 &&
           step->it.opcode != SHORT_JUMP;
}

static bool is_within(uintptr_t address, uintptr_t after, uintptr_t last)
{
    return address > after && address <= last;
}

// A byte that only looks like a jump's first counts too, which is rare with so few targets.
static bool has_long_jump_into(const detour_function *f, uint8_t first, uintptr_t site)
{
    size_t size = first == JUMP ? JUMP_SIZE : JUMP_SIZE + 1;
    const uint8_t *at = memory_at(f->text_start), *end = memory_at(f->text_end);
    for (; (at = memchr(at, first, (size_t)(end - at))) && (size_t)(end - at) >= size; at++) {
        int32_t distance;
        memcpy(&distance, at + size - sizeof distance, sizeof distance);
        if ((first == JUMP || (at[1] & 0xf0) == 0x80) &&
            is_within((uintptr_t)at + size + (uintptr_t)(intptr_t)distance, f->start, site))
            return true;
    }
    return false;
}

// Past an instruction that cannot be decoded, any byte may be the first of one.
static bool has_short_jump_into(const detour_function *f, uintptr_t site)
{
    bool is_in_step = true;
    for (uintptr_t at = f->start; at < f->end && at < site + SHORT_REACH;) {
        prolog_step step = prolog_step_at(at, f->end);
        if (step.it.length && is_within(prolog_target(&step), f->start, site))
            return true;
        is_in_step &= step.it.length != 0;
        at += is_in_step ? step.it.length : 1;
    }
    return false;
}

// Then the registers and the stack at the site may not be as the prolog leaves them.
static bool is_jumped_into(const detour_function *f, uintptr_t site)
{
    return site != f->start && (has_short_jump_into(f, site) || has_long_jump_into(f, JUMP, site) ||
                                has_long_jump_into(f, 0x0f, site));
}

bool detour_plan(const detour_function *function, detour *plan)
{
    prolog p;
    prolog_read(function, &p);
    for (const prolog_step *step = p.steps; step < p.steps + p.count; step++) {
        bool is_in_one_line = step->address % DETOUR_CACHE_LINE + JUMP_SIZE <= DETOUR_CACHE_LINE;
        // Of a jump that is in two, only the last byte changes.
        bool is_jump = step->it.opcode == JUMP && step->it.length == JUMP_SIZE;
        if (is_jump && detour_is_foreign_target(function, prolog_target(step)))
            return false;
        if (step->it.length < JUMP_SIZE || !(is_in_one_line || is_jump) ||
            !can_copy(function, step))
            continue;
        *plan = (detour){step->address, JUMP_SIZE, INT32_MAX - DETOUR_STUB_STEP,
                         .stub_like = is_in_one_line ? 0 : prolog_target(step)};
        return !is_jumped_into(function, step->address);
    }
    return false;
}

static void emit(emitter *e, const void *bytes, size_t size)
{
    memcpy(e->at, bytes, size);
    e->at += size;
}

static void emit_byte(emitter *e, unsigned byte)
{
    *e->at++ = (uint8_t)byte;
}

static bool put_distance(uint8_t *field, uintptr_t from, uintptr_t to)
{
    int32_t distance = (int32_t)(to - from);
    memcpy(field, &distance, sizeof distance);
    return distance == (intptr_t)(to - from);
}

static void emit_branch(emitter *e, unsigned opcode, uintptr_t target)
{
    if (opcode > 0xff)
        emit_byte(e, opcode >> 8);
    emit_byte(e, opcode);
    e->at += sizeof(int32_t);
    e->is_out_of_reach |= !put_distance(e->at - sizeof(int32_t), (uintptr_t)e->at, target);
}

static void emit_undo(emitter *e, const prolog_step *step)
{
    const x64_instruction *it = &step->it;
    int32_t allocated = prolog_allocated(it);
    if (step->needs_copy) {
        emit_byte(e, 0x48u | step->copy >> 3 << 2 | step->lost >> 3); // mov
        emit_byte(e, 0x89);
        emit_byte(e, 0xc0u | (step->copy & 7) << 3 | (step->lost & 7));
    } else if (allocated) {
        emit(e, "\x48\x81\xc4", 3); // add $N, %rsp
        emit(e, &allocated, sizeof allocated);
    } else if (prolog_pushed(it) >= 0) {
        if (prolog_pushed(it) >= 8)
            emit_byte(e, 0x41);
        emit_byte(e, 0x58 | (prolog_pushed(it) & 7)); // pop
    }
}

// Where the displacement is, in an instruction that counts it from the program counter. Prefixes
// and opcodes are skipped by looking for the ModRM byte and the displacement together.
static uint8_t *find_displacement(uint8_t *code, const x64_instruction *it)
{
    uint8_t wanted[1 + sizeof it->displacement] = {it->modrm};
    memcpy(wanted + 1, &it->displacement, sizeof it->displacement);
    uint8_t *found = NULL;
    for (uint8_t *at = code + 1; at + sizeof wanted <= code + it->length; at++) {
        if (memcmp(at, wanted, sizeof wanted) != 0)
            continue;
        if (found)
            return NULL;
        found = at + 1;
    }
    return found;
}

static void emit_copy(emitter *e, const prolog_step *step)
{
    const x64_instruction *it = &step->it;
    uintptr_t target = prolog_target(step);
    if (target) {
        emit_branch(e, (it->opcode & ~15) == 0x70 ? 0x0f80 | (it->opcode & 15) : it->opcode,
                    target);
        return;
    }
    uint8_t *copy = e->at;
    emit(e, memory_at(step->address), it->length);
    if ((it->modrm & 0xc7) != 5)
        return;
    uint8_t *field = find_displacement(copy, it);
    uintptr_t operand = step->address + it->length + (uintptr_t)(intptr_t)it->displacement;
    e->is_out_of_reach |= !field || !put_distance(field, (uintptr_t)e->at, operand);
}

static void emit_jump_to_handler(emitter *e, uintptr_t handler)
{
    if (put_distance(e->at, (uintptr_t)e->at + JUMP_SIZE, handler)) {
        emit_branch(e, JUMP, handler);
    } else {
        emit(e, "\xff\x25\0\0\0\0", 6); // jmp through the word that follows
        emit(e, &handler, sizeof handler);
    }
}

bool detour_write_stub(const detour_function *function, detour *plan, uint8_t *stub,
                       uintptr_t handler, const void *context)
{
    prolog p;
    prolog_read(function, &p);
    size_t site = 0;
    while (site < p.count && p.steps[site].address != plan->site)
        site++;
    if (site == p.count)
        return false;

    emitter e = {.at = stub};
    for (size_t i = site; i > 0; i--)
        emit_undo(&e, &p.steps[i - 1]);
    if (function->arguments < 6) {
        emit(&e, "\x49\xb9", 2); // movabs $N, %r9
        emit(&e, &context, sizeof context);
    }
    emit_jump_to_handler(&e, handler);

    while ((uintptr_t)e.at % 16)
        emit_byte(&e, 0xcc);
    plan->original = (uintptr_t)e.at;
    for (size_t i = 0; i <= site; i++)
        emit_copy(&e, &p.steps[i]);
    emit_branch(&e, JUMP, plan->site + p.steps[site].it.length);

    plan->jump[0] = JUMP;
    return put_distance(plan->jump + 1, plan->site + JUMP_SIZE, (uintptr_t)stub) &&
           !e.is_out_of_reach;
}

uintptr_t detour_jump_target(const detour_function *function)
{
    prolog_step step = prolog_step_at(function->start, function->end);
    if (step.it.opcode == END_BRANCH)
        step = prolog_step_at(function->start + step.it.length, function->end);
    bool is_jump = step.it.opcode == JUMP || step.it.opcode == SHORT_JUMP;
    return step.it.length && is_jump ? prolog_target(&step) : 0;
}
