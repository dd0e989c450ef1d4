// Follows an x64 function's first instructions for as long as they can be undone: they may push,
// make room on the stack, and change registers that are saved, copied, or that hold nothing at a
// call. Calls the instruction decoder.
#ifndef CAMEO_AGENT_NATIVEMEM_PROLOG_X64_H
#define CAMEO_AGENT_NATIVEMEM_PROLOG_X64_H

#include "agent/nativemem/detour_function.h"
#include "agent/unwind/instruction_x64.h"

#include <stddef.h>

enum {
    PROLOG_MAX_STEPS = 24
};

typedef struct {
    uintptr_t address;
    x64_instruction it;
    /// It overwrites the register `lost`, which the register `copy` then holds.
    bool needs_copy;
    uint8_t lost, copy;
} prolog_step;

/// The state at each step can be undone. The last step itself may be any instruction.
typedef struct {
    size_t count;
    prolog_step steps[PROLOG_MAX_STEPS];
} prolog;

void prolog_read(const detour_function *function, prolog *read);

/// Decodes the instruction at `address`, reading nothing from `end` on.
prolog_step prolog_step_at(uintptr_t address, uintptr_t end);

/// The register that it pushes, or -1.
int prolog_pushed(const x64_instruction *it);

/// The bytes that it subtracts from the stack pointer, or 0.
int32_t prolog_allocated(const x64_instruction *it);

/// Where a direct jump or call goes; 0 for any other instruction.
uintptr_t prolog_target(const prolog_step *step);

#endif
