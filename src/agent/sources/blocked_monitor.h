// Finds the monitor that a waiting thread is blocked on, and its holder. Before .NET 10 no managed
// frame shows such a wait, and the runtime's library has no symbols. It reads only with memory.h,
// so another layout than that of .NET 8 to 10 finds nothing, and does no harm.
#ifndef CAMEO_AGENT_SOURCES_BLOCKED_MONITOR_H
#define CAMEO_AGENT_SOURCES_BLOCKED_MONITOR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool awaits_pulse; ///< In Monitor.Wait, and not in Monitor.Enter.
    uint32_t holder;   ///< A thread's id, or 0.
    bool holder_has_exited;
    uint32_t index; ///< Of its sync block, which the object's header holds too.
} blocked_monitor;

/// `sp` is where the thread entered the kernel. The answer is true only if it stays there. `thread`
/// is the runtime's ThreadID for it, which saves most of the reads; or 0.
bool blocked_monitor_find(uint32_t tid, uintptr_t thread, uintptr_t sp, blocked_monitor *found);

/// The index of an object's sync block, or 0.
uint32_t blocked_monitor_index_of(uintptr_t object);

#endif
