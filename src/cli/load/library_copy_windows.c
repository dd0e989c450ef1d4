// Windows cannot delete a loaded DLL, so each copy would be left behind permanently. None is made.
#include "cli/load/library_copy.h"

cli_offer_result cli_offer_copy(const cli_process *process, const cli_profiler *profiler,
                                cli_offer *offer, void *context)
{
    (void)process, (void)profiler, (void)offer, (void)context;
    return CLI_OFFER_NOT_LOADED;
}
