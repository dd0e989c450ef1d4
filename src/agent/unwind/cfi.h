// Steps out of a native frame by its call frame information, as section 6.4 of DWARF 5 defines it.
// Async-signal-safe.
#ifndef CAMEO_AGENT_UNWIND_CFI_H
#define CAMEO_AGENT_UNWIND_CFI_H

#include "agent/unwind/cpu.h"
#include "agent/unwind/eh_frame.h"

/// Where a caller's register is. `value` is given with each.
typedef enum {
    CFI_SAME,
    CFI_UNDEFINED,
    CFI_AT_OFFSET, // from the CFA
    CFI_IS_OFFSET,
    CFI_IN_REGISTER,   // its number
    CFI_AT_EXPRESSION, // its place in .eh_frame
    CFI_IS_EXPRESSION,
} cfi_rule;

/// The rules in force at one instruction.
typedef struct {
    uint8_t rule[CPU_REGISTERS];
    int32_t value[CPU_REGISTERS];
    uint32_t cfa_register;
    int32_t cfa_offset;
    uint32_t cfa_expression; // its place in .eh_frame; if 0, the register and offset apply
} cfi_row;

bool cfi_find_row(const eh_frame *table, const eh_function *function, uintptr_t pc, cfi_row *row);

/// Evaluates the expression that starts, with its length, at `offset` in `frames`. `first`, unless
/// it is NULL, is pushed first.
bool cfi_evaluate(const eh_section *frames, uint32_t offset, const cpu_state *state,
                  const uintptr_t *first, uintptr_t *result);

typedef enum {
    CFI_STEPPED,
    CFI_AT_ROOT, // the frame says that it has no caller
    CFI_FAILED,
} cfi_result;

/// Gives `caller`, which starts as a copy of `state`, the registers of the calling frame.
cfi_result cfi_step(const eh_frame *table, const cpu_state *state, cpu_state *caller);

#endif
