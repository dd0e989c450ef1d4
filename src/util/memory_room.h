// Tells how much more memory this process can use before the kernel kills something for it. Calls
// cgroup.h and libc.
#ifndef CAMEO_UTIL_MEMORY_ROOM_H
#define CAMEO_UTIL_MEMORY_ROOM_H

#include "util/cgroup.h"

/// The lesser of the room in `group`, the process's for "memory", and that of the machine. Swap
/// does not count. UINT64_MAX if neither is known.
uint64_t memory_room(const cgroup *group);

#endif
