// Files as another process sees them. Its container may be hostile: no symbolic link leads out of
// it, and what we make there is made as the process's own user, under a name no one can guess.
#ifndef CAMEO_CLI_PROCESS_TARGET_FILES_H
#define CAMEO_CLI_PROCESS_TARGET_FILES_H

#include "cli/process/process.h"

/// Opens `path` as the process would find it. `flags` are open's. -1 and errno on failure.
int cli_target_open(const cli_process *process, const char *path, int flags);

/// The same, for reading, and only if it is a regular file. Linux only.
int cli_target_open_regular(const cli_process *process, const char *path);

/// Opens the file that holds the process's runtime, for cli_map_file.
int cli_target_open_runtime(const cli_process *process);

/// Whether `path` is the same file for the process as for us.
bool cli_target_shares(const cli_process *process, const char *path);

/// A new folder that only the process's user can enter.
typedef struct cli_target_folder {
    const char *path; ///< As the process sees it.
    int fd, parent_fd;
} cli_target_folder;

/// Makes one in the process's temporary folder or, if that is unusable, in another standard one.
/// With `for_code`, libraries must be loadable from it. Explains a failure.
bool cli_target_folder_make(const cli_process *process, bool for_code, cli_target_folder *folder);

/// Writes a new, read-only file. Returns false with errno set.
bool cli_target_folder_write(const cli_process *process, const cli_target_folder *folder,
                             const char *name, byte_range contents);

/// Removes the file `name`, then the folder. A library that is loaded from it stays loaded.
void cli_target_folder_remove(cli_target_folder *folder, const char *name);

/// Between these two, the calling thread makes files as the process's user, if we are root.
void cli_target_switch_user(const cli_process *process);
void cli_target_restore_user(void);

#endif
