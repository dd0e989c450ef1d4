// A buffered stream into a file, which can compress on the way. Calls zlib.
#ifndef CAMEO_UTIL_COMMAND_SINK_H
#define CAMEO_UTIL_COMMAND_SINK_H

#include <stdio.h>
#include <string.h>

typedef enum {
    SINK_PLAIN,
    SINK_GZIP,
    SINK_GZIP_BASE64,
} sink_coding;

/// The free part of the buffer. The rest of a sink is sink.c's.
typedef struct sink {
    char *at, *end;
} sink;

/// Write errors are left in `out`, for the caller's ferror.
sink *sink_open(FILE *out, sink_coding coding);

void sink_write_across(sink *s, const void *data, size_t size);

/// Inline, since most writes are of a byte or two.
static inline void sink_write(sink *s, const void *data, size_t size)
{
    if (size == 0 || size >= (size_t)(s->end - s->at))
        sink_write_across(s, data, size);
    else
        s->at = (char *)memcpy(s->at, data, size) + size;
}

/// Writes what is left and frees `s`. The file stays open.
void sink_close(sink *s);

#endif
