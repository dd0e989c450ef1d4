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
    shortcut step;
    uint64_t words[2];
} packed_step;

_Static_assert(sizeof(shortcut) == 2 * sizeof(uint64_t), "a step fits a line");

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

bool unwind_cache_find(uintptr_t pc, shortcut *step)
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

void unwind_cache_keep(const code_entry *code, uintptr_t pc, const shortcut *step)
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

// A step is derived by taking it with marked registers, on a mirror of a stack, and seeing where
// the marks end up. They lie far apart, and are odd so that rounding one shows.
#define MARKED_SP (((uintptr_t)1 << 40) + 1)
#define MARKED_FP (((uintptr_t)2 << 40) + 1)

static bool is_words_from(uintptr_t base, uintptr_t address, intptr_t most, intptr_t *words)
{
    *words = (intptr_t)(address - base) / WORD;
    return (address - base) % WORD == 0 && *words >= -most && *words <= most;
}

static bool read_marks(const cpu_state *caller, shortcut *step)
{
    uintptr_t sp = cpu_sp(caller), fp = caller->registers[cpu.fp];
    intptr_t size = 0, return_slot = 0, fp_slot = 0;
    step->base_is_fp = is_words_from(MARKED_FP, sp, MAX_SIZE, &size);
    step->saves_fp = fp != MARKED_FP;
    bool fits = (step->base_is_fp || is_words_from(MARKED_SP, sp, MAX_SIZE, &size)) &&
                is_words_from(sp + MEMORY_MIRRORED, caller->pc, INT16_MAX, &return_slot) &&
                (!step->saves_fp || is_words_from(sp + MEMORY_MIRRORED, fp, INT16_MAX, &fp_slot));
    step->size = (int)size;
    step->return_slot = (int16_t)return_slot;
    step->fp_slot = (int16_t)fp_slot;
    return fits && !caller->interrupted;
}

unwind_cache_outcome unwind_cache_derive(const code_entry *code, const pdata_function *function,
                                         uintptr_t pc, shortcut *step)
{
    unwind_bounds mirror = {.is_mirror = true};
    cpu_state state = {.pc = pc, .bounds = &mirror};
    state.registers[cpu.sp] = MARKED_SP;
    state.registers[cpu.fp] = MARKED_FP;
    cpu_state caller = state;
    cfi_result result = CFI_FAILED;
    if (function)
        result = pdata_step(function, &caller) ? CFI_STEPPED : CFI_FAILED;
    else if (code->kind == CODE_LIBRARY)
        result = cfi_step(&code->library->frames, &state, &caller);
    if (result == CFI_FAILED)
        return UNWIND_CACHE_NO_TABLES;

    *step = (shortcut){
        .kind = code->kind, .is_managed = function != NULL, .is_root = result == CFI_AT_ROOT};
    return step->is_root || read_marks(&caller, step) ? UNWIND_CACHE_DERIVED
                                                      : UNWIND_CACHE_NEEDS_MORE;
}

bool unwind_cache_follow(const shortcut *step, const cpu_state *state, unwind_cache_caller *caller)
{
    caller->fp = state->registers[cpu.fp];
    caller->sp = (step->base_is_fp ? caller->fp : cpu_sp(state)) + (uintptr_t)step->size * WORD;
    if (!cpu_load(state, caller->sp + (uintptr_t)step->return_slot * WORD, &caller->pc))
        return false;
    caller->pc &= cpu.address_mask;
    return !step->saves_fp ||
           cpu_load(state, caller->sp + (uintptr_t)step->fp_slot * WORD, &caller->fp);
}
