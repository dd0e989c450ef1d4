// Opens another process's files on Windows, where it sees the same files as we do.
#include "cli/process/target_files.h"

#include "cli/base/mapped_file.h"

int cli_target_open_runtime(const cli_process *process)
{
    return process->runtime_path ? cli_open_for_mapping(process->runtime_path) : -1;
}

bool cli_target_shares(const cli_process *process, const char *path)
{
    (void)process, (void)path;
    return true;
}
