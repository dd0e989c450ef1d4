// Frees a process's facts, on every system.
#include "cli/process/process.h"

#include <stdlib.h>

void cli_process_free(cli_process *process)
{
    free(process->command_line);
    free(process->program);
    free(process->runtime_path);
    free(process->temp_folder);
    free(process->environment);
    *process = (cli_process){0};
}
