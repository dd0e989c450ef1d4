// Steps out of a managed frame. On every OS the JIT and the ReadyToRun compiler describe frames in
// Windows's format: a sorted table with a row for each method body and each funclet, pointing to
// unwind codes. One file for each CPU reads the codes. Async-signal-safe.
#ifndef CAMEO_AGENT_UNWIND_PDATA_H
#define CAMEO_AGENT_UNWIND_PDATA_H

#include "agent/unwind/cpu.h"
#include "util/byte_reader.h"

/// The first word of a row is where its function starts, and the last where its codes are.
extern const size_t pdata_row_words;

typedef struct {
    const uint32_t *rows;
    const uint8_t *infos;
    uintptr_t code; // what functions' starts count from
    uint32_t row_count;
    uint32_t infos_size;
} pdata_table;

typedef struct {
    uintptr_t start, end;
    cursor info;
    uint32_t row;
} pdata_function;

pdata_function pdata_function_at(const pdata_table *table, uint32_t row);

bool pdata_find(const pdata_table *table, uintptr_t pc, pdata_function *function);

/// Turns `state` into the calling frame's. If it fails, `state` is undefined.
bool pdata_step(const pdata_function *function, cpu_state *state);

/// The size of the function in `row`, whose unwind information is `info`.
uint32_t pdata_function_size(const uint32_t *row, cursor info);

/// The size of a function's unwind information, from its first eight bytes.
size_t pdata_info_size(cursor info);

#endif
