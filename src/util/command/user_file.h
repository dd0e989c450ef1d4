// Opens files that the user names, which may be links, pipes or descriptors. No call waits for
// ever on a named pipe that has nobody at its other end.
#ifndef CAMEO_UTIL_COMMAND_USER_FILE_H
#define CAMEO_UTIL_COMMAND_USER_FILE_H

#include <stdbool.h>
#include <stdio.h>

/// Opens `path` to read. NULL and errno on failure, which is ENXIO for a pipe with no writer.
FILE *user_file_read(const char *path);

/// Whether writing to `path` adds to a stream, and replaces nothing: true of a pipe, a terminal,
/// /dev/null, and a name for one of our descriptors, such as /dev/stdout.
bool user_file_is_stream(const char *path);

/// Opens such a stream to write. -1 and errno on failure, which is ENXIO for a pipe with no reader.
int user_file_open_stream(const char *path);

/// The file that `path` leads to after any links, which need not exist. NULL and errno if a link
/// may not be followed. The caller frees it.
char *user_file_follow(const char *path);

/// strerror, with texts that fit the calls above.
const char *user_file_error(int error);

#endif
