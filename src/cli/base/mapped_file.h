// Maps files for reading, and describes the binaries among them.
#ifndef CAMEO_CLI_BASE_MAPPED_FILE_H
#define CAMEO_CLI_BASE_MAPPED_FILE_H

#include "cli/base/binary.h"

/// Opens a file for cli_map_file, without waiting on a pipe or a device. -1 and errno on failure.
int cli_open_for_mapping(const char *path);

/// Maps the whole of a regular file, and closes `fd`, which may be a failed open's -1.
/// Returns false with errno set.
bool cli_map_file(int fd, byte_range *contents);
void cli_unmap_file(byte_range *contents);

/// The part of cli_map_file that differs by system. Returns 0 or an errno value.
int cli_map_open_file(int fd, byte_range *contents);

/// Describes a file, and closes `fd`. Zeroes if it cannot be read.
cli_binary cli_describe_file(int fd);

/// The same by path, which may be NULL.
cli_binary cli_describe_path(const char *path);

/// Describes the command's own file.
cli_binary cli_describe_self(void);

#endif
