// Frees a process's facts, and sorts the list of processes, on every system.
#include "cli/process/process.h"

#include "util/command/memory.h"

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

static int compare_ids(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int *cli_process_list(size_t *count)
{
    int *ids = cli_process_ids(count);
    memory_sort(ids, *count, sizeof *ids, compare_ids);
    return ids;
}
