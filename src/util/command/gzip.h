// Writes and reads gzip data, and reads raw deflate. zlib's own gzFile works only on a descriptor.
// Linux only.
#ifndef CAMEO_UTIL_COMMAND_GZIP_H
#define CAMEO_UTIL_COMMAND_GZIP_H

#include "util/bytes.h"

#include <stdio.h>

/// A stream that compresses into `out`. fclose ends the gzip data, and leaves `out` open. Write
/// errors are left in `out`.
FILE *gzip_open(FILE *out, bool as_base64);

/// As much as decompresses, up to `max_size` bytes. The caller frees it.
byte_range gzip_read(byte_range packed, size_t max_size);

/// For what .NET deflates: embedded PDBs, embedded source and bundled assemblies. The caller frees
/// it. Empty if the data is damaged, or is not `size` bytes or fewer.
byte_range inflate_bytes(byte_range deflated, uint64_t size);

#endif
