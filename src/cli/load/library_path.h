// Chooses the path from which a running process loads a profiler: the library's own, or a copy's.
#ifndef CAMEO_CLI_LOAD_LIBRARY_PATH_H
#define CAMEO_CLI_LOAD_LIBRARY_PATH_H

#include "cli/load/profiler.h"
#include "cli/process/process.h"

/// `path`, which is absolute, or another spelling of it, so that the process loads the file as it
/// is now and not an earlier build.
const char *cli_uncached_path(const cli_process *process, const char *path);

typedef enum {
    CLI_OFFER_ANSWERED,
    CLI_OFFER_NOT_LOADED, ///< The answer was that the file could not be loaded.
    CLI_OFFER_FAILED,     ///< There was no answer, and that has been explained.
} cli_offer_result;

/// Asks the process to load the library at `path`.
typedef cli_offer_result cli_offer(void *context, const char *path);

/// Puts a copy where the process can load it, calls `offer`, and removes the copy.
cli_offer_result cli_offer_copy(const cli_process *process, const cli_profiler *profiler,
                                cli_offer *offer, void *context);

#endif
