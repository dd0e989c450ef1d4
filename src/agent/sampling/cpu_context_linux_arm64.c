// Tells from a signal's context whether the thread was in the kernel. Runs in signal handlers.
#include "agent/sampling/cpu_clock.h"

#include "agent/unwind/memory.h"

#include <ucontext.h>

#define SVC_0 0xD4000001u

bool cpu_context_left_kernel(const void *ucontext)
{
    // The system call is just behind, or just ahead if it is to be restarted. Faults leave no sign.
    uintptr_t before = ((const ucontext_t *)ucontext)->uc_mcontext.pc - sizeof(uint32_t);
    uint32_t code[2];
    return memory_read(before, code, sizeof code) && (code[0] == SVC_0 || code[1] == SVC_0);
}
