// Finds the portable PDB that belongs to a recorded module.
#ifndef CAMEO_REPORT_SYMBOLS_MANAGED_H
#define CAMEO_REPORT_SYMBOLS_MANAGED_H

#include "report/model/catalog.h"
#include "report/symbols/pdb.h"

typedef struct {
    metadata pdb;         // empty if none was found
    const char *mismatch; // then, a sentence naming the file that was there but did not match
    byte_range mapped;
    uint8_t *inflated;
} managed_symbols;

/// Looks in symbol_cache.h, inside the assembly, in `folder` unless that is NULL, beside the
/// assembly, and where the compiler wrote the PDB. The assembly of a single-file program is found
/// in its executable.
managed_symbols managed_open(const catalog *c, const recording_module *module, const char *folder);
void managed_close(managed_symbols *symbols);

#endif
