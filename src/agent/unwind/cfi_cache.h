// Remembers the rules at a library's return addresses. Most of a stack is the same from one sample
// to the next, and finding a row afresh costs a dozen cache misses. Async-signal-safe, and nobody
// waits: a line that is being written reads as absent.
#ifndef CAMEO_AGENT_UNWIND_CFI_CACHE_H
#define CAMEO_AGENT_UNWIND_CFI_CACHE_H

#include "agent/unwind/cfi.h"

#include <stdatomic.h>

enum {
    CFI_CACHE_LINE_BITS = 8,
    CFI_CACHE_WORDS = 7
};

/// All zeroes is empty.
typedef struct cfi_cache {
    struct {
        _Atomic uint64_t version; // odd while the words are being written
        _Atomic uint64_t words[CFI_CACHE_WORDS];
    } lines[1 << CFI_CACHE_LINE_BITS];
} cfi_cache;

bool cfi_cache_get(cfi_cache *cache, uintptr_t pc, cfi_row *row, uint8_t *return_column);

/// Does nothing for a row that will not fit a line.
void cfi_cache_put(cfi_cache *cache, uintptr_t pc, const cfi_row *row, uint8_t return_column);

#endif
