// Finds the native object, such as a mutex, that a thread waits for in the runtime's PAL, which is
// its layer of Windows calls. No API names a mutex's owner. It reads only with memory.h, so another
// layout than that of .NET 8 to 10 with glibc finds nothing, and does no harm.
#ifndef CAMEO_AGENT_STACKS_WAITED_OBJECT_H
#define CAMEO_AGENT_STACKS_WAITED_OBJECT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uintptr_t address; ///< 0 if none was found.
    uint32_t owner;    ///< A thread's id, for a mutex; otherwise 0.
} waited_object;

/// `futex` is what the thread waits on. Of several objects it gives the first.
waited_object waited_object_find(uint32_t tid, uintptr_t futex);

#endif
