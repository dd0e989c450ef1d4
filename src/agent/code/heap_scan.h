// Finds jitted code that no event has announced, by its header, and has the runtime confirm it.
// The caller holds the code map's lock, so that no assembly is unloaded meanwhile.
#ifndef CAMEO_AGENT_CODE_HEAP_SCAN_H
#define CAMEO_AGENT_CODE_HEAP_SCAN_H

#include <cameo.h>

/// Puts a body of live code in the index, unless it is there. Returns its handle, or 0.
uint64_t heap_scan_add_body(cameo_scope *s, cameo_function_id function, uintptr_t start,
                            size_t size);

/// Adds what the index lacks, in all the memory that may hold jitted code.
void heap_scan_everywhere(cameo_scope *s);

/// Each kind of address has its own budget of failed reads, since one scan among stubs can use up a
/// whole one.
typedef enum {
    HEAP_SCAN_LIKELY,
    HEAP_SCAN_LOOKS_LIKE_STUB,
    HEAP_SCAN_BUDGET_COUNT
} heap_scan_budget;

/// Adds the body that holds `address`, if there is one. A thread has just been seen to run there,
/// and no code has been freed there since.
void heap_scan_near(cameo_scope *s, uintptr_t address, heap_scan_budget budget);

/// The same with a large budget of its own, for code that the caller keeps alive.
void heap_scan_at(cameo_scope *s, uintptr_t address);

/// Whether the last body that heap_scan_near found has had no event, as during shutdown.
bool heap_scan_is_only_source(void);

/// Call it as the index closes.
void heap_scan_reset(void);

/// Renews the budgets of `heap_scan_near`.
void heap_scan_reset_budgets(void);

/// Call it, without that lock, when a dynamic method is about to be freed. It waits if the runtime
/// may be being asked about that method.
void heap_scan_wait(void);

#endif
