// Reads the files in /proc/PID. Linux only.
#ifndef CAMEO_CLI_PROCESS_PROC_H
#define CAMEO_CLI_PROCESS_PROC_H

#include <stddef.h>

typedef struct {
    char text[96];
} cli_proc_path;

/// /proc/PID/NAME.
cli_proc_path cli_proc_path_of(int pid, const char *name);

/// The whole of that file with a NUL after it, or NULL. `size` may be NULL. The caller frees it.
char *cli_proc_read(int pid, const char *name, size_t *size);

/// The numbers among the names in a folder, such as /proc or /proc/PID/task. The caller frees them.
int *cli_proc_list(const char *folder, size_t *count);

#endif
