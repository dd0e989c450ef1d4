// Another process, seen from outside, perhaps in a container. Nothing here changes it.
#ifndef CAMEO_CLI_PROCESS_PROCESS_H
#define CAMEO_CLI_PROCESS_PROCESS_H

#include "cli/base/binary.h"

typedef struct cli_process {
    int pid;
    int inner_pid; ///< Its id in its own PID namespace.
    unsigned user, group;
    uint64_t start_key; ///< Distinguishes it from an earlier process with the same id.
    uint64_t age_ms;
    bool is_stopped;
    char *command_line; ///< Untrusted, as is all text below.
    char *program;      ///< The part of it that util/command_line.h keeps; or NULL.
    cli_binary executable;
    bool is_dotnet; ///< Whether it holds the runtime. If not, what follows is zero.

    char *runtime_path; ///< As the process sees it; NULL in a single-file program.
    char *temp_folder;  ///< As the process sees it.
    bool has_own_files; ///< Whether a path may mean something else to it than to us.
    char *environment;  ///< Read it with cli_process_variable.
    size_t environment_size;
} cli_process;

/// Reads a process's facts. Returns 0, ESRCH if it is gone, or EACCES if it is not ours to see.
/// Free `process` either way.
int cli_process_read(int pid, cli_process *process);

/// As cli_process_read, but explains a failure.
bool cli_process_open(int pid, cli_process *process);
void cli_process_free(cli_process *process);

/// The ids of all processes, ascending. The caller frees them.
int *cli_process_list(size_t *count);

/// Sets `*pid` from a number; or from the name of the assembly or the file that exactly one .NET
/// process runs, in either case, with or without a folder, ".dll" or ".exe". Returns an exit
/// status, and explains unless that is CLI_EXIT_OK.
int cli_process_find(const char *text, int *pid);

bool cli_process_is_alive(const cli_process *process);

/// The id that a process or thread has in its own PID namespace, or 0 if it is gone. Linux only.
int cli_process_inner_id(int id);

/// The value that the variable had when the process started, or NULL.
const char *cli_process_variable(const cli_process *process, const char *name);

/// The path of a mapped file that has this name, or NULL. The file may have been deleted since.
/// The caller frees it.
char *cli_process_find_mapping(const cli_process *process, const char *name);

#endif
