// Caches how to step from a return address. Most of a stack is the same from one sample to the
// next, but has long left the CPU's caches: by the tables, a frame costs a dozen misses, and here
// one. Async-signal-safe, and nobody waits: a line that is being written reads as absent.
#ifndef CAMEO_AGENT_UNWIND_UNWIND_CACHE_H
#define CAMEO_AGENT_UNWIND_UNWIND_CACHE_H

#include "agent/unwind/code_index.h"

/// A step that needs only the stack and frame pointers, and leaves the other registers stale.
typedef struct {
    code_frame frame;
    // In words: from the base to the caller's stack pointer, and from there to the two slots.
    signed int size : 24;
    unsigned int kind : 3; // code_kind
    unsigned int is_managed : 1, is_root : 1;
    unsigned int base_is_fp : 1, saves_fp : 1;
    int16_t return_slot, fp_slot;
} cached_step;

typedef enum {
    UNWIND_CACHE_DERIVED,
    UNWIND_CACHE_NO_TABLES,
    UNWIND_CACHE_NEEDS_MORE, // the step needs another register, or does not fit a cached_step
} unwind_cache_outcome;

/// Works out the step from the return address `pc` in `code`, and fills in all but `frame`.
/// `function` is NULL outside managed code.
unwind_cache_outcome unwind_cache_derive(const code_entry *code, const pdata_function *function,
                                         uintptr_t pc, cached_step *step);

/// Stores `step` until it is evicted, or any code of its kind is retired.
void unwind_cache_store(const code_entry *code, uintptr_t pc, const cached_step *step);

bool unwind_cache_find(uintptr_t pc, cached_step *step);

typedef struct {
    uintptr_t sp, fp, pc;
} unwind_cache_caller;

/// False if the stack cannot be read where `step` leads.
bool unwind_cache_apply(const cached_step *step, const cpu_state *state,
                        unwind_cache_caller *caller);

#endif
