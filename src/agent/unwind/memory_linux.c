// Fault-free reads, and the proof of a thread's stack bounds. Calls raw system calls only.
#include "agent/unwind/memory.h"

#include "agent/unwind/cpu.h"

#include <errno.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    PAGE = 4096, // the smallest there is
    RED_ZONE = 128,
    LARGEST_STACK = 1 << 30,
};

static uintptr_t main_stack_top;
static long process_id;

__attribute__((constructor)) static void find_main_stack(void)
{
    // The kernel leaves these bytes on the first stack, above every frame.
    main_stack_top = getauxval(AT_RANDOM);
    process_id = getpid();
}

// The kernel reads the new mask before it finds that `how` is nonsense, so nothing changes. No
// sandbox forbids this call, as libc cannot work without it.
static bool is_page_readable(uintptr_t page)
{
    return page != 0 && syscall(SYS_rt_sigprocmask, -1, page, NULL, 8) < 0 && errno == EINVAL;
}

static bool probe_and_copy(uintptr_t address, void *to, size_t size)
{
    if (address + size < address)
        return false;
    for (uintptr_t page = address & -(uintptr_t)PAGE; page < address + size; page += PAGE)
        if (!is_page_readable(page))
            return false;
    memcpy(to, memory_at(address), size);
    return true;
}

bool memory_read(uintptr_t address, void *to, size_t size)
{
    // This call is preferred because no munmap can come between its check and its copy.
    struct iovec local = {to, size};
    struct iovec remote = {(void *)memory_at(address), size};
    long copied = syscall(SYS_process_vm_readv, process_id, &local, 1L, &remote, 1L, 0L);
    if (copied >= 0 || errno == EFAULT)
        return copied == (long)size;
    return probe_and_copy(address, to, size);
}

// glibc and musl both put a thread's descriptor at the top of its stack.
static uintptr_t stack_top(void)
{
    return syscall(SYS_gettid) == process_id ? main_stack_top : cpu_thread_pointer();
}

// Only pages that run unbroken from the top count as this thread's stack. Its guard page ends the
// run, so a signal stack or a coroutine's, which may be freed, is never taken as proved.
static void prove_down_to(unwind_bounds *bounds, uintptr_t address)
{
    if (bounds->high == 0) {
        uintptr_t top = stack_top();
        bounds->low = top;
        __atomic_signal_fence(__ATOMIC_SEQ_CST); // a walk may interrupt this one
        bounds->high = top;
    }
    if (address >= bounds->high || bounds->high - address > LARGEST_STACK)
        return;
    while (bounds->low > address && bounds->floor == 0) {
        uintptr_t page = (bounds->low - 1) & -(uintptr_t)PAGE;
        if (is_page_readable(page))
            bounds->low = page;
        else
            bounds->floor = page;
    }
}

static bool is_proved(const unwind_bounds *bounds, uintptr_t address)
{
    return address >= bounds->low && address < bounds->high &&
           bounds->high - address >= sizeof(uintptr_t);
}

// Another function's frame may hold a sanitizer's red zones, which are not ours to respect.
__attribute__((no_sanitize("address"))) bool memory_read_stack(unwind_bounds *bounds, uintptr_t sp,
                                                               uintptr_t address, uintptr_t *word)
{
    if (address % sizeof *word != 0)
        return false;
    if (!is_proved(bounds, address) && address >= sp - RED_ZONE)
        prove_down_to(bounds, address);
    if (!is_proved(bounds, address))
        return memory_read(address, word, sizeof *word);
    *word = *(const volatile uintptr_t *)memory_at(address);
    return true;
}
