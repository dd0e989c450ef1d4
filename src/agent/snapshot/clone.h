// A copy-on-write clone of the process, which finishes the runtime's walk of the heap while the
// program runs on. docs/internals/heap.md says what keeps it from harming the program. There is one
// at a time. Calls libc only.
//
// The texts here complete "the heap was read inside the pause, because".
#ifndef CAMEO_AGENT_SNAPSHOT_CLONE_H
#define CAMEO_AGENT_SNAPSHOT_CLONE_H

#include "agent/snapshot/walk.h"
#include "util/cgroup.h"

/// Why the calling thread should make none; "" if it would save no time; or NULL.
const char *clone_find_obstacle(uint64_t heap_size, uint64_t room);

typedef enum {
    CLONE_FAILED,    ///< And it is gone. It may have sent some of its records.
    CLONE_FORBIDDEN, ///< A seccomp filter would not let it be ended. It has sent nothing.
    CLONE_IS_CHILD,
    CLONE_IS_WALKING,
} clone_outcome;

/// In the pause. Returns in the child with only `socket` open, and in the program once the child
/// has scanned the stacks.
clone_outcome clone_start(walk_result *result, int socket);

/// In the child.
_Noreturn void clone_exit(void);

/// Waits for the child to end, and ends it if it hangs, memory runs short or `*must_stop` is set.
/// Returns why the walk is not complete, or NULL.
const char *clone_wait(const walk_result *result, const cgroup *group, atomic_bool *must_stop);

#endif
