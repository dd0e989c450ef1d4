// Enlarges the runtime's alternate stacks in place, and keeps a few spare ones.
//
// The runtime's are 12 KB above a guard page, and its SIGSEGV handler takes 6.7 KB. With AVX-512 a
// signal's frame is 3.3 KB, so two do not fit. The stack cannot be replaced by a larger one: as a
// thread ends, the runtime unmaps whichever is installed.
#include "agent/sampling/alternate_stack.h"

#include "agent/base/os.h"
#include "agent/unwind/memory.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    SPARE_STACKS = 64,
    SPARE_STACK_SIZE = 64 * 1024, // the program's own handlers may run on it too
};

// A thread keeps its spare stack for life, since only it could give it up. So they outlast a
// recording.
static _Alignas(16) char spare_stacks[SPARE_STACKS][SPARE_STACK_SIZE];
static _Atomic uint32_t spare_stack_owners[SPARE_STACKS];

void alternate_stack_enlarge(void)
{
    stack_t stack;
    if (syscall(SYS_sigaltstack, NULL, &stack) != 0 || stack.ss_size == 0)
        return;
    uintptr_t bottom = (uintptr_t)stack.ss_sp;
    if (bottom % MEMORY_PAGE == 0 && !memory_is_page_readable(bottom))
        syscall(SYS_mprotect, bottom, MEMORY_PAGE, PROT_READ | PROT_WRITE);
}

void alternate_stack_provide(uint32_t tid, stack_t *stack)
{
    for (size_t i = 0; i < SPARE_STACKS; i++) {
        uint32_t owner = spare_stack_owners[i];
        if ((!owner || owner == tid || !os_thread_exists(owner)) &&
            atomic_compare_exchange_strong(&spare_stack_owners[i], &owner, tid)) {
            *stack = (stack_t){.ss_sp = spare_stacks[i], .ss_size = SPARE_STACK_SIZE};
            return;
        }
    }
}
