// Makes the code that sends a function's calls to a handler. One file for each CPU implements it.
// It only reads the function, and calls nothing.
//
// Exactly one instruction is replaced, by a jump to a stub. So a thread that is stopped anywhere in
// the function, for however long, goes on at the start of an instruction. If that instruction is
// not the first, the stub undoes those before it. The stub also has a copy of all these, by which
// the handler calls the function.
#ifndef CAMEO_AGENT_NATIVEMEM_DETOUR_H
#define CAMEO_AGENT_NATIVEMEM_DETOUR_H

#include "agent/nativemem/detour_function.h"

#include <stddef.h>

enum {
    DETOUR_STUB_SIZE = 512,
    DETOUR_MAX_JUMP = 5,
    DETOUR_CACHE_LINE = 64, // the bytes that change are within one
    DETOUR_STUB_STEP = 1 << 24,
};

typedef struct {
    uintptr_t site; ///< Of the instruction to replace.
    size_t jump_size;
    uintptr_t reach; ///< How far from `site` the stub may be.
    /// If not 0, the stub must be a multiple of DETOUR_STUB_STEP from this address.
    uintptr_t stub_like;
    uint8_t jump[DETOUR_MAX_JUMP];
    uintptr_t original; ///< What to call for the function itself.
} detour;

/// Sets all but `jump` and `original`. False if no instruction is safe to replace.
bool detour_plan(const detour_function *function, detour *plan);

/// Writes the stub, and sets the rest of `plan`. The handler gets the function's arguments and, as
/// the sixth if the function has fewer, `context`. False if something is out of the stub's reach.
bool detour_write_stub(const detour_function *function, detour *plan, uint8_t *stub,
                       uintptr_t handler, const void *context);

/// Where the function goes if it does nothing but jump there; or 0.
uintptr_t detour_jump_target(const detour_function *function);

#endif
