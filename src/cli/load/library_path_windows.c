// On Windows a process is always given the library's own path.
#include "cli/load/library_path.h"

// A build cannot overwrite or delete a DLL that is loaded.
const char *cli_uncached_path(const cli_process *process, const char *path)
{
    (void)process;
    return path;
}

// A loaded DLL cannot be deleted, so each copy would be left behind permanently.
cli_offer_result cli_offer_copy(const cli_process *process, const cli_profiler *profiler,
                                cli_offer *offer, void *context)
{
    (void)process, (void)profiler, (void)offer, (void)context;
    return CLI_OFFER_NOT_LOADED;
}
