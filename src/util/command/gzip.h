// Writes and reads gzip data. zlib's own gzFile works only on a descriptor. Linux only.
#ifndef CAMEO_UTIL_COMMAND_GZIP_H
#define CAMEO_UTIL_COMMAND_GZIP_H

#include "util/bytes.h"

#include <stdio.h>

/// A stream that compresses into `out`. fclose ends the gzip data, and leaves `out` open. Write
/// errors are left in `out`.
FILE *gzip_open(FILE *out, bool as_base64);

/// As much as decompresses, up to `max_size` bytes. The caller frees it.
byte_range gzip_read(byte_range packed, size_t max_size);

#endif
