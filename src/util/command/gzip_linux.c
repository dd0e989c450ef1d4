// Calls zlib, and Nettle for base64. The stream that compresses is made by fopencookie.
#include "util/command/gzip.h"

#include "util/command/memory.h"

#include <nettle/base64.h>
#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    BLOCK = 3 << 14, // a multiple of three, so that only the last block of base64 is padded
    GZIP_WINDOW = MAX_WBITS + 16,
    MEMORY_LEVEL = 8,
    MAX_INFLATED = 512 * 1024 * 1024,
    BEST_DEFLATE_RATIO = 1032,
};

typedef struct {
    FILE *out;
    bool as_base64;
    z_stream deflater;
    uint8_t block[BLOCK];
    char base64[BASE64_ENCODE_RAW_LENGTH(BLOCK)];
} stream;

static void write_block(stream *s)
{
    size_t size = BLOCK - s->deflater.avail_out;
    if (s->as_base64) {
        base64_encode_raw(s->base64, size, s->block);
        fwrite(s->base64, 1, BASE64_ENCODE_RAW_LENGTH(size), s->out);
    } else {
        fwrite(s->block, 1, size, s->out);
    }
    s->deflater.next_out = s->block;
    s->deflater.avail_out = BLOCK;
}

static void deflate_all(stream *s, int flush)
{
    while (deflate(&s->deflater, flush) == Z_OK && s->deflater.avail_out == 0)
        write_block(s);
}

static ssize_t on_write(void *cookie, const char *data, size_t size)
{
    stream *s = cookie;
    s->deflater.next_in = (const uint8_t *)data;
    s->deflater.avail_in = (uInt)size;
    deflate_all(s, Z_NO_FLUSH);
    return (ssize_t)size;
}

static int on_close(void *cookie)
{
    stream *s = cookie;
    deflate_all(s, Z_FINISH);
    write_block(s);
    deflateEnd(&s->deflater);
    free(s);
    return 0;
}

FILE *gzip_open(FILE *out, bool as_base64)
{
    stream *s = memory_new(1, sizeof *s);
    s->out = out;
    s->as_base64 = as_base64;
    s->deflater = (z_stream){.next_out = s->block, .avail_out = BLOCK};
    if (deflateInit2(&s->deflater, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        memory_check(NULL);
    return memory_check(
        fopencookie(s, "w", (cookie_io_functions_t){.write = on_write, .close = on_close}));
}

static byte_range decompress(byte_range packed, size_t max_size, int window, bool *is_whole)
{
    uint8_t *plain = memory_new(max_size, 1);
    z_stream inflater = {.next_in = packed.data,
                         .avail_in = (uInt)packed.size,
                         .next_out = plain,
                         .avail_out = (uInt)max_size};
    if (inflateInit2(&inflater, window) != Z_OK)
        memory_check(NULL);
    *is_whole = inflate(&inflater, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&inflater);
    return (byte_range){plain, max_size - inflater.avail_out};
}

byte_range gzip_read(byte_range packed, size_t max_size)
{
    return decompress(packed, max_size, GZIP_WINDOW, &(bool){false});
}

byte_range inflate_bytes(byte_range deflated, uint64_t size)
{
    if (!deflated.size || size > MAX_INFLATED || size / BEST_DEFLATE_RATIO > deflated.size)
        return (byte_range){0};
    bool is_whole;
    byte_range inflated = decompress(deflated, size, -MAX_WBITS, &is_whole);
    if (is_whole)
        return inflated;
    free((void *)inflated.data);
    return (byte_range){0};
}
