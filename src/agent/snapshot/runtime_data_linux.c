// Searches the writable segments of the runtime's library for records of a known form.
#include "agent/snapshot/runtime_data.h"

#include "agent/code/runtime_library.h"

#include <stddef.h>
#include <string.h>

enum {
    NO_GC_REGION = 4, // GCLatencyMode
    MAX_LEVEL = 5,
    PROFILERS = 33, // the main one, then those for notifications only
    PROFILER_IS_ATTACHING = 3,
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

// The runtime's ProfilerInfo.
typedef struct {
    uintptr_t callbacks;
    uint32_t status;
    uint64_t constants[3], event_mask;
    uint32_t is_in_use, slot;
} profiler_info;

typedef struct {
    struct dl_phdr_info library;
    size_t size;
    bool (*accepts)(const struct dl_phdr_info *library, const void *record);
    void *found;
    size_t count;
} search;

static int (*_Atomic get_latency_mode)(void);
static profiler_info *profilers, *own_profiler;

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

// Other threads may be changing the word at `pointer`.
static bool points_to(const struct dl_phdr_info *library, const void *pointer, const void *text,
                      size_t size)
{
    uintptr_t address = *(const volatile uintptr_t *)pointer;
    return address > library->dlpi_addr && is_in_segment(library, address, size, PF_R) &&
           memcmp((const void *)address, text, size) == 0;
}

static void search_segment(uintptr_t start, uintptr_t end, void *context)
{
    search *wanted = context;
    const size_t word = sizeof(uintptr_t);
    for (uintptr_t at = (start + word - 1) & -word; at + wanted->size <= end; at += word) {
        if (wanted->accepts(&wanted->library, (const void *)at)) {
            wanted->found = (void *)at;
            wanted->count++;
        }
    }
}

// NULL unless there is exactly one.
static void *find(size_t size, bool (*accepts)(const struct dl_phdr_info *, const void *))
{
    search wanted = {runtime_library_find("libcoreclr.so"), size, .accepts = accepts};
    runtime_library_visit_data(&wanted.library, search_segment, &wanted);
    return wanted.count == 1 ? wanted.found : NULL;
}

static bool is_dumping_context(const struct dl_phdr_info *library, const void *record)
{
    static const uint16_t name[] = u"Microsoft-Windows-DotNETRuntime";
    const trace_context *it = record;
    return it->level <= MAX_LEVEL && it->is_enabled == 1 && it->keywords & HEAP_DUMP_KEYWORD &&
           points_to(library, &it->name, name, sizeof name);
}

_Atomic uint64_t *runtime_data_find_keywords(void)
{
    trace_context *context = find(sizeof *context, is_dumping_context);
    return context ? &context->keywords : NULL;
}

static bool is_latency_call(const struct dl_phdr_info *library, const void *record)
{
    static const char name[] = "GetGCLatencyMode";
    const internal_call *it = record;
    return points_to(library, &it->name, name, sizeof name) &&
           !is_in_segment(library, it->flags, 1, PF_R) &&
           is_in_segment(library, (uintptr_t)it->function, 1, PF_X);
}

static bool is_profiler_table(const struct dl_phdr_info *library, const void *record)
{
    (void)library;
    const profiler_info *table = record;
    for (uint32_t i = 0; i < PROFILERS; i++)
        if (table[i].constants[0] != UINT32_MAX || table[i].slot != (i ? i : PROFILERS) - 1)
            return false;
    return true;
}

// The runtime attaches one profiler at a time.
void runtime_data_start(void)
{
    const internal_call *call = find(sizeof *call, is_latency_call);
    get_latency_mode = call ? call->function : NULL;
    profilers = find(PROFILERS * sizeof *profilers, is_profiler_table);
    own_profiler = NULL;
    for (size_t i = 0; profilers && i < PROFILERS; i++)
        if (profilers[i].status == PROFILER_IS_ATTACHING)
            own_profiler = &profilers[i];
}

// The function only reads a setting of the collector's, so any thread may call it.
bool runtime_data_is_in_no_gc_region(void)
{
    return get_latency_mode && get_latency_mode() == NO_GC_REGION;
}

bool runtime_data_has_profilers(void)
{
    return own_profiler;
}

void runtime_data_silence_other_profilers(void)
{
    for (size_t i = 0; i < PROFILERS; i++)
        if (&profilers[i] != own_profiler)
            profilers[i].event_mask = 0;
}
