// Reads memory without faults, and verifies a thread's stack bounds. Reads make raw system calls
// only.
#include "agent/unwind/memory.h"

#include "agent/base/descriptor.h"
#include "agent/base/seccomp.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    PAGE = MEMORY_PAGE,
    RED_ZONE = 128,
    MAX_STACK_SIZE = 1 << 30,
};

// Another function's frame may hold a sanitizer's red zones, which are not ours to respect.
#define UNSANITIZED __attribute__((no_sanitize("address")))

static uintptr_t main_stack_top;
static long process_id;
static atomic_bool may_read_by_call;
static atomic_int memory_file = -1;

__attribute__((constructor)) static void find_main_stack(void)
{
    // The kernel leaves these bytes on the first stack, above every frame.
    main_stack_top = getauxval(AT_RANDOM);
    process_id = getpid();
}

// The kernel reads the new mask before it finds that `how` is invalid, so nothing changes. No
// sandbox forbids this call, as libc cannot work without it.
bool memory_is_page_readable(uintptr_t page)
{
    return page != 0 && syscall(SYS_rt_sigprocmask, -1, page, NULL, 8) < 0 && errno == EINVAL;
}

UNSANITIZED static bool probe_and_copy(uintptr_t address, void *to, size_t size)
{
    if (address + size < address)
        return false;
    for (uintptr_t page = address & -(uintptr_t)PAGE; page < address + size; page += PAGE)
        if (!memory_is_page_readable(page))
            return false;
    const volatile uint8_t *from = memory_at(address);
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)to)[i] = from[i];
    return true;
}

// No munmap can come between the kernel's check and its copy, so its two ways are preferred to
// probing. The file comes first: sandboxes often kill for process_vm_readv, and one can be set up
// at any time. A process that has changed its user cannot open the file.
void memory_open(void)
{
    memory_file = descriptor_mark(open("/proc/self/mem", O_RDONLY | O_CLOEXEC));
    may_read_by_call = memory_file < 0 && seccomp_check(&(thread_status){0}) == SECCOMP_FILTER_NONE;
}

void memory_close(void)
{
    may_read_by_call = false;
    descriptor_close(atomic_exchange(&memory_file, -1));
}

static long copy_by_kernel(uintptr_t address, void *to, size_t size)
{
    struct iovec local = {to, size};
    struct iovec remote = {(void *)memory_at(address), size};
    long fd = memory_file;
    errno = ENOSYS;
    if (may_read_by_call && !seccomp_was_added())
        return syscall(SYS_process_vm_readv, process_id, &local, 1L, &remote, 1L, 0L);
    return fd >= 0 ? syscall(SYS_pread64, fd, to, size, address) : -1;
}

bool memory_read_by_kernel(uintptr_t address, void *to, size_t size)
{
    return copy_by_kernel(address, to, size) == (long)size;
}

bool memory_read(uintptr_t address, void *to, size_t size)
{
    long copied = copy_by_kernel(address, to, size);
    // Any other result may come from a file that the program has opened in place of ours.
    if (copied > 0 || (copied < 0 && (errno == EFAULT || errno == EIO)))
        return copied == (long)size;
    return probe_and_copy(address, to, size);
}

// glibc and musl both put a thread's descriptor at the top of its stack.
static uintptr_t stack_top(void)
{
    return syscall(SYS_gettid) == process_id ? main_stack_top : memory_thread_pointer();
}

// Only pages that run unbroken from the top count as this thread's stack. Its guard page ends the
// run, so a signal stack or a coroutine's, which may be freed, is never taken as verified.
static void verify_down_to(unwind_bounds *bounds, uintptr_t address)
{
    if (bounds->high == 0) {
        uintptr_t top = stack_top();
        bounds->low = top;
        atomic_signal_fence(memory_order_seq_cst); // a walk may interrupt this one
        bounds->high = top;
    }
    if (address >= bounds->high || bounds->high - address > MAX_STACK_SIZE)
        return;
    while (bounds->low > address && bounds->floor == 0) {
        uintptr_t page = (bounds->low - 1) & -(uintptr_t)PAGE;
        if (memory_is_page_readable(page))
            bounds->low = page;
        else
            bounds->floor = page;
    }
}

static bool is_verified(const unwind_bounds *bounds, uintptr_t address)
{
    return address >= bounds->low && address < bounds->high &&
           bounds->high - address >= sizeof(uintptr_t);
}

bool memory_stack_has_room(unwind_bounds *bounds, uintptr_t sp, size_t size)
{
    verify_down_to(bounds, sp - size);
    return is_verified(bounds, sp) && is_verified(bounds, sp - size);
}

static bool read_through_copy(unwind_bounds *bounds, uintptr_t address, uintptr_t *word)
{
    if (!is_verified(bounds, address)) {
        bounds->low = bounds->high = address & -(uintptr_t)PAGE;
        if (!memory_read(bounds->low, bounds->copy, PAGE))
            return false;
        bounds->high += PAGE;
    }
    *word = bounds->copy[(address - bounds->low) / sizeof *word];
    return true;
}

UNSANITIZED bool memory_read_stack(unwind_bounds *bounds, uintptr_t sp, uintptr_t address,
                                   uintptr_t *word)
{
    if (bounds->is_symbolic) {
        *word = address + MEMORY_SYMBOLIC_OFFSET;
        return true;
    }
    if (address % sizeof *word != 0)
        return false;
    if (bounds->copy)
        return read_through_copy(bounds, address, word);
    if (!is_verified(bounds, address) && address >= sp - RED_ZONE)
        verify_down_to(bounds, address);
    if (!is_verified(bounds, address))
        return memory_read(address, word, sizeof *word);
    *word = *(const volatile uintptr_t *)memory_at(address);
    return true;
}
