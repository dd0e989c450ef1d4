// The evidence of whether a profiler loaded: the status file of cameo/launch.h, in which the kit
// reports how it started in each process, and whether anything opened the library.
#ifndef CAMEO_CLI_LOAD_EVIDENCE_H
#define CAMEO_CLI_LOAD_EVIDENCE_H

#include <stdbool.h>
#include <stdio.h>

/// Makes the file, for any user to append to, and opens it to read what has come so far. NULL and
/// errno on failure.
FILE *cli_status_file_make(const char *path);

/// Starts to watch for any process opening the file. Returns a descriptor for the caller to close,
/// or -1 if the system cannot.
int cli_watch_for_open(const char *path);

/// Whether the file has been opened since. True if that cannot be known.
bool cli_was_opened(int watch);

#endif
