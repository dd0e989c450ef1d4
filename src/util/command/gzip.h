// A stream that compresses into another. zlib's own gzFile can write only to a descriptor. Linux
// only.
#ifndef CAMEO_UTIL_COMMAND_GZIP_H
#define CAMEO_UTIL_COMMAND_GZIP_H

#include <stdbool.h>
#include <stdio.h>

/// fclose ends the gzip data, and leaves `out` open. Write errors are left in `out`.
FILE *gzip_open(FILE *out, bool as_base64);

#endif
