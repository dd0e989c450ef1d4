// Inflates with one call of zlib, after a check of the size that the file claims.
#include "report/symbols/inflate.h"

#include "util/command/memory.h"

#include <stdbool.h>
#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    MAX_INFLATED = 512 * 1024 * 1024,
    BEST_DEFLATE_RATIO = 1032,
};

byte_range inflate_bytes(byte_range deflated, uint64_t size)
{
    if (!deflated.size || size > MAX_INFLATED || size / BEST_DEFLATE_RATIO > deflated.size)
        return (byte_range){0};
    uint8_t *inflated = memory_new(size, 1);
    z_stream stream = {
        .next_in = deflated.data,
        .avail_in = (uInt)deflated.size,
        .next_out = inflated,
        .avail_out = (uInt)size,
    };
    bool whole =
        inflateInit2(&stream, -MAX_WBITS) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    if (whole)
        return (byte_range){inflated, stream.total_out};
    free(inflated);
    return (byte_range){0};
}
