// A write buffer in front of a FILE, for formats whose writes are too small and many for fwrite.
#ifndef CAMEO_UTIL_COMMAND_SINK_H
#define CAMEO_UTIL_COMMAND_SINK_H

#include <stdio.h>
#include <string.h>

typedef struct sink {
    FILE *out;
    size_t used;
    char buffer[1 << 16];
} sink;

/// Write errors are left in `out`, for the caller's ferror.
sink *sink_open(FILE *out);

/// Writes the buffer to the file, and then `data`.
void sink_write_through(sink *s, const void *data, size_t size);

static inline void sink_write(sink *s, const void *data, size_t size)
{
    if (size > sizeof s->buffer - s->used) {
        sink_write_through(s, data, size);
    } else {
        memcpy(s->buffer + s->used, data, size);
        s->used += size;
    }
}

/// Writes what is left, and frees `s`. Returns the file, which stays open.
FILE *sink_close(sink *s);

#endif
