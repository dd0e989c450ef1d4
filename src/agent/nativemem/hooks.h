// The handlers that the allocator's functions are sent to. Each passes the call on, unchanged, to
// the very function that was called. They keep errno, take no lock, have no thread-local storage,
// and may run at any time, also after the recording.
#ifndef CAMEO_AGENT_NATIVEMEM_HOOKS_H
#define CAMEO_AGENT_NATIVEMEM_HOOKS_H

#include <stdint.h>

/// What a function does, and with which arguments. Up to three are passed on in any case. Those
/// that may free memory come first.
typedef enum {
    HOOK_RELEASE,           ///< (block)
    HOOK_REALLOCATE,        ///< (block, size)
    HOOK_REALLOCATE_ARRAY,  ///< (block, count, size)
    HOOK_UNMAP,             ///< munmap
    HOOK_REMAP,             ///< mremap
    HOOK_MAP,               ///< mmap
    HOOK_LIBC_MALLOC,       ///< (size), and calls no other function that allocates a block
    HOOK_ALLOCATE,          ///< (size)
    HOOK_ALLOCATE_ARRAY,    ///< (count, size)
    HOOK_ALLOCATE_ALIGNED,  ///< (alignment, size)
    HOOK_ALLOCATE_INDIRECT, ///< posix_memalign
} hook_kind;

typedef struct {
    uintptr_t original; ///< As in detour.h.
    const char *name;   ///< For reports.
} hook;

/// The handler for a kind. It takes its hook as the sixth argument; those of mmap, which has six of
/// its own, use the one given here. 0 if those are used up.
uintptr_t hooks_handler(hook_kind kind, const hook *h);

#endif
