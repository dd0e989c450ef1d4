// A buffered stream into a file, which can compress on the way. Calls zlib.
#ifndef CAMEO_REPORT_SINK_H
#define CAMEO_REPORT_SINK_H

#include <stdio.h>

typedef enum {
    SINK_PLAIN,
    SINK_GZIP,
    SINK_GZIP_BASE64,
} sink_coding;

typedef struct sink sink;

/// Write errors are left in `out`, for the caller's ferror.
sink *sink_open(FILE *out, sink_coding coding);

void sink_write(sink *s, const void *data, size_t size);

/// Writes what is left and frees `s`. The file stays open.
void sink_close(sink *s);

#endif
