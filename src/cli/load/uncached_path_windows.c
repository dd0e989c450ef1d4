// Windows does not let a build overwrite or delete a DLL that is loaded, so the path needs no
// change.
#include "cli/load/uncached_path.h"

#include "util/command/str.h"

char *cli_uncached_path(const cli_process *process, const char *path)
{
    (void)process;
    return str_copy(path);
}
