// Reads the control group's limits, and /proc/meminfo.
#include "util/memory_room.h"

#include "util/kernel_file.h"

uint64_t memory_room(const cgroup *group)
{
    char text[512];
    uint64_t kilobytes, room = UINT64_MAX;
    if (kernel_file_read("/proc/meminfo", text, sizeof text) &&
        kernel_file_number(text, "MemAvailable:", &kilobytes))
        room = kilobytes * 1024;
    cgroup_memory memory;
    return cgroup_read_memory(group, &memory) && memory.room < room ? memory.room : room;
}
