// Copies a recorded process's PDBs and libraries into report/symbols/symbol_cache.h while it runs.
// A build or a benchmark runner may delete or replace those files before the recording is complete.
#ifndef CAMEO_CLI_RECORD_SYMBOL_COLLECTOR_H
#define CAMEO_CLI_RECORD_SYMBOL_COLLECTOR_H

#include <stdbool.h>

typedef struct record_symbol_collector record_symbol_collector;

record_symbol_collector *record_symbol_collector_new(int pid, bool wants_pdbs);

/// Caches what the process has loaded since the last poll, and at first also the PDBs in its
/// program's folder. Call it often: it returns at once if the last poll was too recent.
void record_symbol_collector_poll(record_symbol_collector *c);

/// What it has cached stays.
void record_symbol_collector_free(record_symbol_collector *c);

#endif
