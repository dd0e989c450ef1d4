// Reads the registers, calls and signal frames of arm64 Linux. Calls memory.h only.
#include "agent/unwind/cpu.h"

#include <signal.h>
#include <string.h>
#include <ucontext.h>

#define SVC_0 0xD4000001u

const cpu_abi cpu = {.sp = 31, .fp = 29, .link = 30, .address_mask = (UINT64_C(1) << 48) - 1};

// A context holds x0 to x30, sp and pc in a row, as cpu_state does.
#define SAVED_AT offsetof(ucontext_t, uc_mcontext.regs)
#define SAVED_SIZE offsetof(cpu_state, interrupted)
_Static_assert(offsetof(ucontext_t, uc_mcontext.pc) - SAVED_AT == offsetof(cpu_state, pc), "");

void cpu_from_context(cpu_state *state, const void *ucontext)
{
    memcpy(state, (const char *)ucontext + SAVED_AT, SAVED_SIZE);
    state->interrupted = true;
}

bool cpu_context_left_kernel(const void *ucontext)
{
    // The system call is just behind, or just ahead if it is to be restarted. Faults leave no sign.
    uintptr_t before = ((const ucontext_t *)ucontext)->uc_mcontext.pc - sizeof(uint32_t);
    uint32_t code[2];
    return memory_read(before, code, sizeof code) && (code[0] == SVC_0 || code[1] == SVC_0);
}

bool cpu_follows_call(uintptr_t address)
{
    uint32_t code = 0;
    if (address % 4 != 0 || !memory_read(address - 4, &code, sizeof code))
        return false;
    bool bl = (code & 0xfc000000) == 0x94000000;
    bool blr = (code & 0xfefff000) == 0xd63f0000; // and its authenticating forms
    return bl || blr;
}

bool cpu_follows_call_of(uintptr_t address, uintptr_t function)
{
    uint32_t code = 0;
    uintptr_t call = address - sizeof code;
    return memory_read(call, &code, sizeof code) &&
           code == (0x94000000u | ((function - call) / sizeof code & 0x03ffffffu));
}

// The frame record may be at either end of a frame.
size_t cpu_min_frame_size(uintptr_t function)
{
    (void)function;
    return 0;
}

bool cpu_is_signal_return(uintptr_t address)
{
    // mov x8, SYS_rt_sigreturn; svc 0
    uint32_t code[2];
    return memory_read(address, code, sizeof code) && code[0] == 0xd2801168 && code[1] == SVC_0;
}

bool cpu_step_signal(cpu_state *state)
{
    state->interrupted = true;
    return memory_read(cpu_sp(state) + sizeof(siginfo_t) + SAVED_AT, state, SAVED_SIZE);
}
