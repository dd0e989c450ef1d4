// Hands the PDBs and libraries of recorded processes to report/symbols/symbol_cache.h while they
// run. A build or a benchmark runner may delete or replace those files before the recording is
// complete.
#ifndef CAMEO_CLI_RECORD_SYMBOL_COLLECTOR_H
#define CAMEO_CLI_RECORD_SYMBOL_COLLECTOR_H

#include <stdbool.h>
#include <stddef.h>

/// All zeroes is empty. `index` is that of cli_agents_job.
typedef struct {
    struct watched_process *processes;
    size_t count;
    bool skips_pdbs;
} record_symbol_collector;

void record_symbol_collector_add(record_symbol_collector *keeper, size_t index, int pid);

/// Keeps what the process has loaded since the last look, and at first also the PDBs in its
/// program's folder. Call it often: it returns at once if the last look was too recent for its
/// cost.
void record_symbol_collector_look(record_symbol_collector *keeper, size_t index);

void record_symbol_collector_remove(record_symbol_collector *keeper, size_t index);

/// Also lets go of all that was kept.
void record_symbol_collector_close(record_symbol_collector *keeper);

#endif
