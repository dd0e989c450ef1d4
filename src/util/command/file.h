// Opens files whose paths come from a recording, and so may name anything.
#ifndef CAMEO_UTIL_COMMAND_FILE_H
#define CAMEO_UTIL_COMMAND_FILE_H

#include "util/bytes.h"

/// A descriptor for reading, or -1 unless `path` is a regular file: a pipe or device could block.
int file_open_regular(const char *path);

/// The bytes of a regular file, with `data` NULL if it is empty or cannot be read.
byte_range file_map(const char *path);
void file_unmap(byte_range bytes);

#endif
