// cfi_cache.h, as a table with a sequence lock on each line. Calls nothing.
#include "agent/unwind/cfi_cache.h"

enum {
    MOST_RULES = 10
};

typedef union {
    struct {
        uint64_t pc;
        int32_t cfa_offset;
        uint8_t cfa_register, return_column, rule_count;
        struct {
            uint8_t column, rule;
            int16_t value;
        } rules[MOST_RULES];
    };
    uint64_t words[CFI_CACHE_WORDS];
} packed_row;

_Static_assert(sizeof(packed_row) == CFI_CACHE_WORDS * sizeof(uint64_t), "a row fits a line");

static size_t line_of(uintptr_t pc)
{
    return pc * UINT64_C(0x9e3779b97f4a7c15) >> (64 - CFI_CACHE_LINE_BITS);
}

bool cfi_cache_get(cfi_cache *cache, uintptr_t pc, cfi_row *row, uint8_t *return_column)
{
    size_t line = line_of(pc);
    packed_row packed;
    uint64_t version = atomic_load_explicit(&cache->lines[line].version, memory_order_acquire);
    for (size_t i = 0; i < CFI_CACHE_WORDS; i++)
        packed.words[i] = atomic_load_explicit(&cache->lines[line].words[i], memory_order_relaxed);
    atomic_thread_fence(memory_order_acquire);
    if (version == 0 || version % 2 != 0 || packed.pc != pc ||
        version != atomic_load_explicit(&cache->lines[line].version, memory_order_relaxed))
        return false;

    *row = (cfi_row){.cfa_register = packed.cfa_register, .cfa_offset = packed.cfa_offset};
    for (size_t i = 0; i < packed.rule_count; i++) {
        row->rule[packed.rules[i].column] = packed.rules[i].rule;
        row->value[packed.rules[i].column] = packed.rules[i].value;
    }
    *return_column = packed.return_column;
    return true;
}

static bool pack(const cfi_row *row, packed_row *packed)
{
    packed->cfa_offset = row->cfa_offset;
    packed->cfa_register = (uint8_t)row->cfa_register;
    for (size_t i = 0; i < CPU_REGISTERS; i++) {
        if (row->rule[i] == CFI_SAME)
            continue;
        if (packed->rule_count == MOST_RULES || row->value[i] != (int16_t)row->value[i])
            return false;
        packed->rules[packed->rule_count].column = (uint8_t)i;
        packed->rules[packed->rule_count].rule = row->rule[i];
        packed->rules[packed->rule_count++].value = (int16_t)row->value[i];
    }
    return row->cfa_expression == 0 && row->cfa_register < CPU_REGISTERS;
}

void cfi_cache_put(cfi_cache *cache, uintptr_t pc, const cfi_row *row, uint8_t return_column)
{
    size_t line = line_of(pc);
    packed_row packed = {.pc = pc, .return_column = return_column};
    uint64_t version = atomic_load(&cache->lines[line].version);
    if (!pack(row, &packed) || version % 2 != 0 ||
        !atomic_compare_exchange_strong(&cache->lines[line].version, &version, version + 1))
        return;
    atomic_thread_fence(memory_order_release);
    for (size_t i = 0; i < CFI_CACHE_WORDS; i++)
        atomic_store_explicit(&cache->lines[line].words[i], packed.words[i], memory_order_relaxed);
    atomic_store_explicit(&cache->lines[line].version, version + 2, memory_order_release);
}
