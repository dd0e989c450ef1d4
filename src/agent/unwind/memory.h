// Reads memory that may not be there, without a fault: SIGSEGV belongs to the runtime.
// Async-signal-safe, but errno is the caller's to keep. Calls the kernel only.
#ifndef CAMEO_AGENT_UNWIND_MEMORY_H
#define CAMEO_AGENT_UNWIND_MEMORY_H

#include "agent/unwind/unwind.h"

#include <stdbool.h>

#define MEMORY_PAGE 4096 // the smallest there is

/// Each word of a symbolic stack reads as its own address plus this.
#define MEMORY_SYMBOLIC_OFFSET ((uintptr_t)1 << 44)

/// Chooses the way to read, and may hold a descriptor until memory_close.
/// Not for a signal handler. Reads work without it, in the most cautious way.
void memory_open(void);
void memory_close(void);

/// Copies `size` bytes from `address`. False if any of them cannot be read. A system call.
bool memory_read(uintptr_t address, void *to, size_t size);

/// The same, but never by the last resort, which is to probe each page and then copy it. That
/// faults if the page is given up in between, as the GC's are.
bool memory_read_by_kernel(uintptr_t address, void *to, size_t size);

bool memory_is_page_readable(uintptr_t page);

/// Reads a word for a walk of the calling thread that has come as far as `sp`. It costs no system
/// call once that part of the stack has been verified.
bool memory_read_stack(unwind_bounds *bounds, uintptr_t sp, uintptr_t address, uintptr_t *word);

/// Whether `sp` is on the calling thread's own stack, with `size` bytes of it left below.
bool memory_stack_has_room(unwind_bounds *bounds, uintptr_t sp, size_t size);

static inline uintptr_t memory_thread_pointer(void)
{
#ifdef __x86_64__
    uintptr_t pointer = 0;
    __asm__("mov %%fs:0, %0" : "=r"(pointer)); // older compilers lack the builtin here
    return pointer;
#else
    return (uintptr_t)__builtin_thread_pointer();
#endif
}

/// For an address that is known to be mapped.
static inline const uint8_t *memory_at(uintptr_t address)
{
    return (const uint8_t *)address;
}

#endif
