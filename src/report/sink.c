#include "report/sink.h"

#include "report/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    BLOCK = 3 << 14, // a multiple of three, so that only the last block of base64 is padded
    GZIP_WINDOW = MAX_WBITS + 16,
    MEMORY_LEVEL = 8,
};

struct sink {
    FILE *out;
    sink_coding coding;
    z_stream deflater;
    size_t used;
    uint8_t plain[BLOCK], packed[BLOCK];
};

static void *zlib_alloc(void *unused, unsigned count, unsigned size)
{
    (void)unused;
    return memory_new(count, size);
}

sink *sink_open(FILE *out, sink_coding coding)
{
    sink *s = memory_resize(NULL, 1, sizeof *s); // not zeroed: a trace opens one for each line
    s->used = 0;
    s->out = out;
    s->coding = coding;
    s->deflater = (z_stream){.zalloc = zlib_alloc, .next_out = s->packed, .avail_out = BLOCK};
    // With an allocator that cannot fail, neither can this.
    if (coding != SINK_PLAIN)
        deflateInit2(&s->deflater, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY);
    return s;
}

static void write_base64(FILE *out, const uint8_t *data, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char text[BLOCK / 3 * 4];
    size_t length = 0;
    for (size_t at = 0; at < size; at += 3) {
        size_t left = size - at;
        unsigned bits = data[at] << 16 | (left > 1 ? data[at + 1] << 8 : 0);
        bits |= left > 2 ? data[at + 2] : 0;
        for (size_t i = 0; i < 4; i++)
            text[length++] = i <= left ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    fwrite(text, 1, length, out);
}

static void write_packed(sink *s)
{
    size_t size = BLOCK - s->deflater.avail_out;
    if (s->coding == SINK_GZIP_BASE64)
        write_base64(s->out, s->packed, size);
    else
        fwrite(s->packed, 1, size, s->out);
    s->deflater.next_out = s->packed;
    s->deflater.avail_out = BLOCK;
}

static void drain(sink *s, bool last)
{
    if (s->coding == SINK_PLAIN) {
        fwrite(s->plain, 1, s->used, s->out);
    } else {
        s->deflater.next_in = s->plain;
        s->deflater.avail_in = (uInt)s->used;
        while (deflate(&s->deflater, last ? Z_FINISH : Z_NO_FLUSH) == Z_OK &&
               s->deflater.avail_out == 0)
            write_packed(s);
        if (last)
            write_packed(s);
    }
    s->used = 0;
}

void sink_write(sink *s, const void *data, size_t size)
{
    for (const uint8_t *bytes = data; size > 0;) {
        size_t part = size < BLOCK - s->used ? size : BLOCK - s->used;
        memcpy(s->plain + s->used, bytes, part);
        s->used += part;
        bytes += part;
        size -= part;
        if (s->used == BLOCK)
            drain(s, false);
    }
}

void sink_close(sink *s)
{
    drain(s, true);
    if (s->coding != SINK_PLAIN)
        deflateEnd(&s->deflater);
    free(s);
}
