// Caches the unwind rule of each pc in a direct-mapped table. Signal handlers read and write it,
// so it is no hash_table: each line has a sequence lock. Calls the index and the steppers.
#include "agent/unwind/unwind_cache.h"

#include "agent/unwind/cfi.h"
#include "util/hash_table.h"

enum {
    LINE_BITS = 12,
    WORD = sizeof(uintptr_t),
    MAX_SIZE = (1 << 23) - 1,
};

typedef union {
    cached_step step;
    uint64_t words[2];
} packed_step;

_Static_assert(sizeof(cached_step) == 2 * sizeof(uint64_t), "a step fits a line");

typedef struct {
    _Alignas(32) _Atomic uint32_t version; // odd while the rest is being written
    _Atomic uint32_t retirements;
    _Atomic uint64_t pc, words[2];
} line;

static line lines[1 << LINE_BITS];

static line *line_of(uintptr_t pc)
{
    return &lines[hash_to_bits(pc, LINE_BITS)];
}

bool unwind_cache_find(uintptr_t pc, cached_step *step)
{
    line *l = line_of(pc);
    uint32_t version = atomic_load(&l->version);
    if (version == 0 || version % 2 != 0 || atomic_load(&l->pc) != pc)
        return false;
    packed_step packed = {.words = {atomic_load(&l->words[0]), atomic_load(&l->words[1])}};
    uint32_t retirements = atomic_load(&l->retirements);
    *step = packed.step;
    return version == atomic_load(&l->version) && retirements == code_index_retirements(step->kind);
}

void unwind_cache_store(const code_entry *code, uintptr_t pc, const cached_step *step)
{
    line *l = line_of(pc);
    uint32_t retirements = code_index_retirements(code->kind); // before `retired` is looked at
    uint32_t version = atomic_load(&l->version);
    if (atomic_load(&code->retired) || version % 2 != 0 ||
        !atomic_compare_exchange_strong(&l->version, &version, version + 1))
        return;
    packed_step packed = {.step = *step};
    atomic_store_explicit(&l->retirements, retirements, memory_order_release);
    atomic_store_explicit(&l->pc, pc, memory_order_release);
    atomic_store_explicit(&l->words[0], packed.words[0], memory_order_release);
    atomic_store_explicit(&l->words[1], packed.words[1], memory_order_release);
    atomic_store_explicit(&l->version, version + 2, memory_order_release);
}

// A step is derived by running it symbolically: with recognisable values in the two registers, on a
// stack whose words encode their addresses. The values lie far apart, and are odd so that rounding
// one shows.
#define SYMBOLIC_SP (((uintptr_t)1 << 40) + 1)
#define SYMBOLIC_FP (((uintptr_t)2 << 40) + 1)

static bool is_words_from(uintptr_t base, uintptr_t address, intptr_t limit, intptr_t *words)
{
    *words = (intptr_t)(address - base) / WORD;
    return (address - base) % WORD == 0 && *words >= -limit && *words <= limit;
}

static bool read_symbolic_result(const cpu_state *caller, cached_step *step)
{
    uintptr_t sp = cpu_sp(caller), fp = caller->registers[cpu.fp];
    intptr_t size = 0, return_slot = 0, fp_slot = 0;
    step->base_is_fp = is_words_from(SYMBOLIC_FP, sp, MAX_SIZE, &size);
    step->saves_fp = fp != SYMBOLIC_FP;
    bool fits =
        (step->base_is_fp || is_words_from(SYMBOLIC_SP, sp, MAX_SIZE, &size)) &&
        is_words_from(sp + MEMORY_SYMBOLIC_OFFSET, caller->pc, INT16_MAX, &return_slot) &&
        (!step->saves_fp || is_words_from(sp + MEMORY_SYMBOLIC_OFFSET, fp, INT16_MAX, &fp_slot));
    step->size = (int)size;
    step->return_slot = (int16_t)return_slot;
    step->fp_slot = (int16_t)fp_slot;
    return fits && !caller->interrupted;
}

unwind_cache_outcome unwind_cache_derive(const code_entry *code, const pdata_function *function,
                                         uintptr_t pc, cached_step *step)
{
    unwind_bounds symbolic = {.is_symbolic = true};
    cpu_state state = {.pc = pc, .bounds = &symbolic};
    state.registers[cpu.sp] = SYMBOLIC_SP;
    state.registers[cpu.fp] = SYMBOLIC_FP;
    cpu_state caller = state;
    cfi_result result = CFI_FAILED;
    if (function)
        result = pdata_step(function, &caller) ? CFI_STEPPED : CFI_FAILED;
    else if (code->kind == CODE_LIBRARY)
        result = cfi_step(&code->library->frames, &state, &caller);
    if (result == CFI_FAILED)
        return UNWIND_CACHE_NO_TABLES;

    *step = (cached_step){
        .kind = code->kind, .is_managed = function != NULL, .is_root = result == CFI_AT_ROOT};
    return step->is_root || read_symbolic_result(&caller, step) ? UNWIND_CACHE_DERIVED
                                                                : UNWIND_CACHE_NEEDS_MORE;
}

bool unwind_cache_apply(const cached_step *step, const cpu_state *state,
                        unwind_cache_caller *caller)
{
    caller->fp = state->registers[cpu.fp];
    caller->sp = (step->base_is_fp ? caller->fp : cpu_sp(state)) + (uintptr_t)step->size * WORD;
    if (!cpu_load(state, caller->sp + (uintptr_t)step->return_slot * WORD, &caller->pc))
        return false;
    caller->pc &= cpu.address_mask;
    return !step->saves_fp ||
           cpu_load(state, caller->sp + (uintptr_t)step->fp_slot * WORD, &caller->fp);
}
