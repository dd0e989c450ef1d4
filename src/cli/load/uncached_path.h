// Names a library so that a process loads the file as it is now, and not an earlier build of it.
#ifndef CAMEO_CLI_LOAD_UNCACHED_PATH_H
#define CAMEO_CLI_LOAD_UNCACHED_PATH_H

#include "cli/process/process.h"

/// `path`, which is absolute, or another spelling of it. The caller frees it.
char *cli_uncached_path(const cli_process *process, const char *path);

#endif
