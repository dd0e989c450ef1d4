// Reads the limits of a process's control group, of version 1 or 2, and those of the groups above
// it. A container sees none above its own, except version 1's memory limit. Calls libc only, and
// keeps no descriptor.
#ifndef CAMEO_UTIL_CGROUP_H
#define CAMEO_UTIL_CGROUP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// A process's group for one controller.
typedef struct {
    char path[1024];     ///< Of its folder; empty if that was not found.
    size_t mount_length; ///< Of the path's start that is the highest group in sight.
    bool is_version_1;
} cgroup;

/// This process's. `controller` is "cpu" or "memory".
cgroup cgroup_find(const char *controller);

/// The same from given files, which are as /proc/self/cgroup and /proc/self/mountinfo.
cgroup cgroup_find_in(const char *groups_path, const char *mounts_path, const char *controller);

/// Of the group with the lowest quota. The totals are since that group was made.
typedef struct {
    uint64_t millicores;
    bool has_totals;
    uint64_t periods, throttled_periods; ///< Those in which it ran, and in which it was stopped.
} cgroup_cpu;

/// False if no quota is in sight.
bool cgroup_read_cpu(const cgroup *group, cgroup_cpu *cpu);

typedef struct {
    uint64_t lowest_limit;
    // Of the group with the least room, which may be one with a higher limit and other members.
    uint64_t limit;
    uint64_t used; ///< Less the inactive file pages, which the kernel drops before it kills.
    uint64_t room; ///< 0 if the use cannot be read.
} cgroup_memory;

/// False if no limit is in sight.
bool cgroup_read_memory(const cgroup *group, cgroup_memory *memory);

#endif
