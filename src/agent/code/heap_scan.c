// Scans the JIT's code heaps for code headers. Calls the index, code_header.h, and the runtime
// through the kit.
#include "agent/code/heap_scan.h"

#include "agent/code/code_header.h"
#include "agent/code/mappings.h"

#include <pthread.h>
#include <string.h>

enum {
    PAGE = MEMORY_PAGE,
    PAGE_WORDS = PAGE / sizeof(uintptr_t),
    MAX_SCANNED = 256 << 20,
    MAX_DISTANCE = 256 << 10,
    // Pages and headers, for each tick. Another JIT in the process may have code in every sample.
    MAX_FAILED_READS = 256,
    MAX_READS_AT = 4096,
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static size_t failed_reads[HEAP_SCAN_BUDGET_COUNT];
static uint64_t last_found; // by heap_scan_near

uint64_t heap_scan_add_body(cameo_scope *s, cameo_function_id function, uintptr_t start,
                            size_t size)
{
    bool is_dynamic = cameo_is_function_dynamic(s, function).value;
    const char *name = is_dynamic ? cameo_get_dynamic_function_info(s, function).value.name : NULL;
    code_entry *entry = code_header_new_entry(is_dynamic ? CODE_DYNAMIC : CODE_JITTED, start,
                                              (uint32_t)size, function.value, name);
    if (!entry)
        return 0;
    if (entry->kind == CODE_JITTED) {
        cameo_function_info info = cameo_get_function_info(s, function).value;
        entry->module = info.module.value;
        entry->token = info.token.value;
        entry->generic = true; // unknown here, so assumed
    }
    return code_index_add_if_absent(entry); // its event, which has more detail, may just have come
}

typedef struct {
    uintptr_t start, function;
    uint32_t size;
} body;

static bool recognise(uintptr_t start, body *found)
{
    found->start = start;
    return code_header_recognise(start, &found->function, &found->size);
}

static uint64_t add_if_confirmed(cameo_scope *s, const body *found)
{
    cameo_function_id confirmed = {0};
    if (cameo_failed(cameo_raw_get_function_from_ip3(found->start, &confirmed, NULL)) ||
        confirmed.value != found->function)
        return 0;
    cameo_mark mark = cameo_scope_mark(s);
    uint64_t handle = heap_scan_add_body(s, confirmed, found->start, found->size);
    cameo_scope_reset(s, mark);
    return handle;
}

static bool may_point_to_header(uintptr_t word)
{
    return word >> 24 != 0 && word >> 48 == 0 && word % sizeof(uint32_t) == 0;
}

static void scan_page(cameo_scope *s, uintptr_t page)
{
    uintptr_t words[PAGE_WORDS];
    if (!memory_read(page, words, sizeof words))
        return;
    for (size_t i = 0; i < PAGE_WORDS; i++) {
        uintptr_t start = page + (i + 1) * sizeof *words;
        body found;
        if (may_point_to_header(words[i]) && !code_index_find(start) && recognise(start, &found))
            add_if_confirmed(s, &found);
    }
}

typedef struct {
    cameo_scope *scope;
    size_t scanned;
} scan;

static void scan_mapping(const mapping *m, void *context)
{
    scan *state = context;
    for (uintptr_t page = m->start; m->may_hold_jitted && page < m->end; page += PAGE) {
        state->scanned += PAGE;
        if (state->scanned > MAX_SCANNED)
            return;
        scan_page(state->scope, page);
    }
}

void heap_scan_everywhere(cameo_scope *s)
{
    pthread_mutex_lock(&mutex);
    mappings_visit(scan_mapping, &(scan){.scope = s});
    pthread_mutex_unlock(&mutex);
}

// The nearest body that starts at or before `address`, unless known code comes first. A constant in
// the code may point to something that looks like a header, so the search goes on past that.
static uint64_t add_before(cameo_scope *s, uintptr_t address, size_t *reads, size_t max_reads)
{
    uintptr_t words[PAGE_WORDS];
    uintptr_t page = 0;
    for (uintptr_t start = address - address % sizeof *words;
         address - start < MAX_DISTANCE && *reads < max_reads && !code_index_find(start);
         start -= sizeof *words) {
        uintptr_t word = start - sizeof *words;
        if (word < PAGE)
            return 0;
        if (word - word % PAGE != page) {
            page = word - word % PAGE;
            ++*reads;
            if (!memory_read(page, words, sizeof words))
                return 0;
        }
        if (!may_point_to_header(words[word % PAGE / sizeof *words]))
            continue;
        ++*reads;
        body found;
        uint64_t handle = recognise(start, &found) && address - start < found.size
                              ? add_if_confirmed(s, &found)
                              : 0;
        if (handle)
            return handle;
    }
    return 0;
}

// Asking about code that is being freed can crash the runtime, but this code is not. Either the
// thread that compiled it has published it and is yet to raise its event, or the runtime is ending:
// then it has stopped its sessions, and the finalizer thread, which frees code, has left its loop.
void heap_scan_near(cameo_scope *s, uintptr_t address, heap_scan_budget budget)
{
    size_t reads = failed_reads[budget];
    pthread_mutex_lock(&mutex);
    uint64_t found = add_before(s, address, &reads, MAX_FAILED_READS);
    last_found = found ? found : last_found;
    pthread_mutex_unlock(&mutex);
    if (!code_index_find(address))
        failed_reads[budget] = reads;
}

void heap_scan_at(cameo_scope *s, uintptr_t address)
{
    pthread_mutex_lock(&mutex);
    add_before(s, address, &(size_t){0}, MAX_READS_AT);
    pthread_mutex_unlock(&mutex);
}

bool heap_scan_is_only_source(void)
{
    const code_entry *entry = code_index_get(last_found);
    return entry && !entry->retired;
}

void heap_scan_reset(void)
{
    last_found = 0;
}

void heap_scan_reset_budgets(void)
{
    memset(failed_reads, 0, sizeof failed_reads);
}

void heap_scan_wait(void)
{
    pthread_mutex_lock(&mutex);
    pthread_mutex_unlock(&mutex);
}
