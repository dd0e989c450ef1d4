// The PDBs and libraries that `cameo record` has taken from running programs, for when their files
// have been deleted or rebuilt by the time that it names the frames. There is one set, for one
// thread.
#ifndef CAMEO_REPORT_SYMBOLS_SYMBOL_CACHE_H
#define CAMEO_REPORT_SYMBOLS_SYMBOL_CACHE_H

#include "recording/records.h"

#include <stdbool.h>

/// Past either limit, the oldest are dropped.
#define SYMBOL_CACHE_MAX_PDB_BYTES ((size_t)256 << 20)
#define SYMBOL_CACHE_MAX_LIBRARIES 128

typedef struct {
    byte_range data;
    uint32_t inflated_size; // if `data` is deflated, as it is inside an assembly; otherwise 0
} cached_pdb;

/// Copies a PDB with this 20-byte id, unless it is there already.
void symbol_cache_add_pdb(byte_range id, cached_pdb pdb);

/// Empty if there is none. It lasts until the next is added.
cached_pdb symbol_cache_find_pdb(byte_range id);

/// Takes the descriptor of a library or an executable, which may be a failed open's -1.
void symbol_cache_add_library(const char *path, int fd);

/// Yields a path that opens each library that was at `path` and has not been written to since, then
/// NULL. `position` starts at 0. With `path` NULL, yields every library.
const char *symbol_cache_next_library(const char *path, size_t *position);

void symbol_cache_free(void);

#endif
