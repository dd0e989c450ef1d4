// Keeps the runtime's count of notification-only profilers from falling below the real number.
#ifndef KIT_HOST_PROFILER_COUNT_H
#define KIT_HOST_PROFILER_COUNT_H

#include <stdatomic.h>
#include <stdint.h>

typedef struct cameo__count_repair {
    _Atomic int32_t *count; // the runtime's; null if it was not found, or after the end
    int32_t change_at_end;
} cameo__count_repair;

// Call it first in Initialize or InitializeForAttach, with that callback's argument.
cameo__count_repair cameo__count_repair_begin(const void *info);

// Call it when the runtime is about to drop the profiler. A second call does nothing.
void cameo__count_repair_end(cameo__count_repair *repair);

#endif
