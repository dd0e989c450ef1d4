// Reads the process's status, descriptors and control group from /proc and /sys.
#include "agent/counters/process.h"

#include "agent/base/seccomp.h"
#include "agent/counters/resident.h"
#include "agent/unwind/code_index.h"
#include "util/kernel_file.h"
#include "util/pages.h"

#include <dirent.h>
#include <link.h>
#include <sys/stat.h>

enum {
    KILOBYTE = 1024,
    MAX_DRIFT = 4 << 20,     // of anonymous memory while its parts are counted, or 1% of the heap
    READINGS_PER_LOOKUP = 10 // the process may be moved, or its limit changed
};

// Returns the anonymous part, or 0. Before Linux 4.5 there is only the sum.
static uint64_t read_status(counter_reading *reading)
{
    char text[8192];
    uint64_t value, anonymous, files, shared;
    if (!kernel_file_read("/proc/thread-self/status", text, sizeof text) &&
        !kernel_file_read("/proc/self/status", text, sizeof text))
        return 0;
    if (kernel_file_number(text, "Threads:", &value))
        counter_set(reading, RECORDING_COUNTER_THREADS, value);
    if (kernel_file_number(text, "VmRSS:", &value))
        counter_set(reading, RECORDING_COUNTER_RESIDENT, value * KILOBYTE);
    if (!kernel_file_number(text, "RssAnon:", &anonymous) ||
        !kernel_file_number(text, "RssFile:", &files) ||
        !kernel_file_number(text, "RssShmem:", &shared))
        return 0;
    counter_set(reading, RECORDING_COUNTER_RESIDENT_FILES, (files + shared) * KILOBYTE);
    return anonymous * KILOBYTE;
}

void counters_read_status(counter_reading *reading)
{
    read_status(reading);
}

static void add_block(uintptr_t start, size_t size, void *counter)
{
    resident_add(counter, start, start + size);
}

static int add_own_variables(struct dl_phdr_info *info, size_t size, void *counter)
{
    (void)size;
    static char own;
    for (const ElfW(Phdr) *it = info->dlpi_phdr; it < info->dlpi_phdr + info->dlpi_phnum; it++) {
        uintptr_t start = info->dlpi_addr + it->p_vaddr;
        if (it->p_type == PT_LOAD && (uintptr_t)&own - start < it->p_memsz) {
            resident_add(counter, start + it->p_filesz, start + it->p_memsz);
            return true;
        }
    }
    return false;
}

// False if the program took or freed much memory meanwhile: that may have been of any part.
static bool try_memory_parts(counter_reading *reading, const gc_range *heap)
{
    resident_counter counter = resident_open(seccomp_allows_clocks());
    pages_visit(add_block, &counter);
    dl_iterate_phdr(add_own_variables, &counter);
    uint64_t agent = counter.bytes + code_index_allocated_bytes();
    counter.bytes = 0;
    uint64_t before = read_status(reading);
    bool is_outside = resident_is_quicker_outside(&counter, heap->start, heap->end, before);
    (is_outside ? resident_add_outside : resident_add_sparse)(&counter, heap->start, heap->end);
    uint64_t after = read_status(reading);
    uint64_t managed = is_outside ? after - counter.bytes : counter.bytes;
    if (!resident_close(&counter) || !before || after < counter.bytes || after < managed + agent)
        return true;
    uint64_t drift = after > before ? after - before : before - after;
    if (drift > MAX_DRIFT && drift > managed / 100)
        return false;
    counter_set(reading, RECORDING_COUNTER_RESIDENT_MANAGED, managed);
    counter_set(reading, RECORDING_COUNTER_RESIDENT_AGENT, agent);
    counter_set(reading, RECORDING_COUNTER_RESIDENT_OTHER, after - managed - agent);
    return true;
}

void counters_read_memory_parts(counter_reading *reading, const gc_range *heap)
{
    if (!try_memory_parts(reading, heap))
        try_memory_parts(reading, heap);
}

void counters_read_descriptors(counter_reading *reading)
{
    static const char folder[] = "/proc/self/fd";
    struct stat facts;
    if (stat(folder, &facts) == 0 && facts.st_size > 0) {
        counter_set(reading, RECORDING_COUNTER_DESCRIPTORS, (uint64_t)facts.st_size);
        return;
    }
    DIR *directory = opendir(folder);
    if (!directory)
        return;
    uint64_t count = 0;
    for (const struct dirent *entry; (entry = readdir(directory));)
        count += entry->d_name[0] != '.';
    closedir(directory);
    if (count > 1) // the folder's own is listed too
        counter_set(reading, RECORDING_COUNTER_DESCRIPTORS, count - 1);
}

void counters_read_limits(counter_reading *reading, counter_limits *limits)
{
    if (limits->readings++ % READINGS_PER_LOOKUP == 0) {
        limits->cpu = cgroup_find("cpu");
        cgroup group = cgroup_find("memory");
        cgroup_memory memory;
        limits->memory_limit = cgroup_read_memory(&group, &memory) ? memory.lowest_limit : 0;
    }
    if (limits->memory_limit)
        counter_set(reading, RECORDING_COUNTER_MEMORY_LIMIT, limits->memory_limit);
    cgroup_cpu quota;
    if (!cgroup_read_cpu(&limits->cpu, &quota))
        return;
    counter_set(reading, RECORDING_COUNTER_CPU_LIMIT, quota.millicores);
    if (quota.has_totals) {
        counter_set(reading, RECORDING_COUNTER_QUOTA_PERIODS, quota.periods);
        counter_set(reading, RECORDING_COUNTER_THROTTLED_PERIODS, quota.throttled_periods);
    }
}
