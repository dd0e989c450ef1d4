// Tells from a signal's context whether the thread was in the kernel. Runs in signal handlers.
#include "agent/sampling/cpu_clock.h"

#include <ucontext.h>

enum {
    SYSCALL_SIZE = 2,
    RESUME_FLAG = 1 << 16
};

bool cpu_context_left_kernel(const void *ucontext)
{
    const greg_t *registers = ((const ucontext_t *)ucontext)->uc_mcontext.gregs;
    // `syscall` leaves its return address in rcx; a call to be restarted has been wound back. The
    // CPU sets the resume flag for a fault, and not for an interrupt.
    uint64_t to_return_address = (uint64_t)registers[REG_RCX] - (uint64_t)registers[REG_RIP];
    return to_return_address == 0 || to_return_address == SYSCALL_SIZE ||
           (registers[REG_EFL] & RESUME_FLAG);
}
