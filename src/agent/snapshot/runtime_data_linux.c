// Searches the writable segments of the runtime's library for pointers to its own strings.
#include "agent/snapshot/runtime_data.h"

#include <link.h>
#include <stddef.h>
#include <string.h>

enum {
    NO_GC_REGION = 4, // GCLatencyMode
    MAX_LEVEL = 5,
};

// The runtime's EVENTPIPE_TRACE_CONTEXT.
typedef struct {
    const void *name;
    uint8_t level, is_enabled;
    _Atomic uint64_t keywords;
} trace_context;

// The runtime's ECFunc, a row of the table of internal calls.
typedef struct {
    uintptr_t flags;
    int (*function)(void);
    const char *name;
} internal_call;

typedef struct {
    const void *name;
    size_t name_size, name_offset;
    bool (*accepts)(const struct dl_phdr_info *library, uintptr_t record);
    uintptr_t found;
    size_t count;
} search;

static bool is_in_segment(const struct dl_phdr_info *library, uintptr_t address, size_t size,
                          uint32_t flag)
{
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *it = &library->dlpi_phdr[i];
        uintptr_t offset = address - (library->dlpi_addr + it->p_vaddr);
        if (it->p_type == PT_LOAD && it->p_flags & flag && offset < it->p_memsz &&
            size <= it->p_memsz - offset)
            return true;
    }
    return false;
}

static void search_segment(search *wanted, const struct dl_phdr_info *library, uintptr_t start,
                           uintptr_t end)
{
    const size_t word = sizeof(uintptr_t), record_size = sizeof(trace_context);
    _Static_assert(sizeof(trace_context) == sizeof(internal_call), "both are three words");
    for (uintptr_t at = (start + word - 1) & -word; at + record_size <= end; at += word) {
        uintptr_t name = *(const volatile uintptr_t *)(at + wanted->name_offset);
        if (name > library->dlpi_addr && is_in_segment(library, name, wanted->name_size, PF_R) &&
            memcmp((const void *)name, wanted->name, wanted->name_size) == 0 &&
            wanted->accepts(library, at)) {
            wanted->found = at;
            wanted->count++;
        }
    }
}

// A single-file program has the runtime in its executable, whose name here is empty.
static int search_library(struct dl_phdr_info *library, size_t size, void *wanted)
{
    (void)size;
    const char *slash = strrchr(library->dlpi_name, '/');
    if (*library->dlpi_name && (!slash || strcmp(slash, "/libcoreclr.so") != 0))
        return 0;
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *it = &library->dlpi_phdr[i];
        uintptr_t start = library->dlpi_addr + it->p_vaddr;
        if (it->p_type == PT_LOAD && it->p_flags & PF_W)
            search_segment(wanted, library, start, start + it->p_memsz);
    }
    return 0;
}

static void *find(search wanted)
{
    dl_iterate_phdr(search_library, &wanted);
    return wanted.count == 1 ? (void *)wanted.found : NULL;
}

static bool is_dumping_context(const struct dl_phdr_info *library, uintptr_t record)
{
    (void)library;
    const trace_context *it = (const trace_context *)record;
    return it->level <= MAX_LEVEL && it->is_enabled == 1 && it->keywords & HEAP_DUMP_KEYWORD;
}

_Atomic uint64_t *runtime_data_find_keywords(void)
{
    static const uint16_t name[] = u"Microsoft-Windows-DotNETRuntime";
    trace_context *context =
        find((search){.name = name, .name_size = sizeof name, .accepts = is_dumping_context});
    return context ? &context->keywords : NULL;
}

static bool is_internal_call(const struct dl_phdr_info *library, uintptr_t record)
{
    const internal_call *it = (const internal_call *)record;
    return !is_in_segment(library, it->flags, 1, PF_R) &&
           is_in_segment(library, (uintptr_t)it->function, 1, PF_X);
}

// The function only reads a setting of the collector's, so any thread may call it.
bool runtime_data_is_in_no_gc_region(void)
{
    static const char name[] = "GetGCLatencyMode";
    const internal_call *call = find((search){.name = name,
                                              .name_size = sizeof name,
                                              .name_offset = offsetof(internal_call, name),
                                              .accepts = is_internal_call});
    return call && call->function() == NO_GC_REGION;
}
