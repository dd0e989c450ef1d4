// The state of a walk, and what the unwinder needs to know of the CPU. One file for each CPU
// implements it. Async-signal-safe.
#ifndef CAMEO_AGENT_UNWIND_CPU_H
#define CAMEO_AGENT_UNWIND_CPU_H

#include "agent/unwind/memory.h"

#define CPU_REGISTERS 32

/// The registers of one frame. A step replaces them with its caller's.
typedef struct cpu_state {
    uintptr_t registers[CPU_REGISTERS]; // by DWARF number; capture_*.S knows this layout
    uintptr_t pc;
    bool interrupted; // pc is the next instruction to run, not a return address
    bool is_running;  // the calling thread is at pc, whose page can therefore be read
    unwind_bounds *bounds;
    uintptr_t doubted; // for unwind_result
} cpu_state;

typedef struct {
    uint8_t sp, fp; // DWARF numbers
    /// How many words a frameless stub may have pushed over its return address.
    uint8_t stub_words;
    /// The register that holds a frameless function's return address, or 0 if the stack does.
    uint8_t link;
    uintptr_t address_mask; // takes the signature off a return address
} cpu_abi;

extern const cpu_abi cpu;

static inline uintptr_t cpu_sp(const cpu_state *state)
{
    return state->registers[cpu.sp];
}

static inline bool cpu_load(const cpu_state *state, uintptr_t address, uintptr_t *word)
{
    return memory_read_stack(state->bounds, cpu_sp(state), address, word);
}

/// Ends a step: the caller will go on at `address`.
static inline void cpu_return_to(cpu_state *state, uintptr_t address)
{
    state->pc = address & cpu.address_mask;
    state->interrupted = state->is_running = false;
}

/// Takes the caller's registers, as they will be when this call returns.
void cpu_capture(cpu_state *state);

void cpu_from_context(cpu_state *state, const void *ucontext);

/// Whether a signal found its thread returning from a system call or, where the CPU shows it, a
/// fault.
bool cpu_context_left_kernel(const void *ucontext);

/// Whether the instruction that ends at `address` could be a call.
bool cpu_follows_call(uintptr_t address);

/// Whether the instruction that ends at `address` is a direct call of `function`.
bool cpu_follows_call_of(uintptr_t address, uintptr_t function);

/// The least distance from the stack pointer to the frame pointer that the prolog at `function`
/// leaves. 0 if that cannot be told.
size_t cpu_min_frame_size(uintptr_t function);

/// Whether `address` is the code that a signal handler returns to.
bool cpu_is_signal_return(uintptr_t address);

/// Steps from that code to the frame that the signal interrupted.
bool cpu_step_signal(cpu_state *state);

#endif
