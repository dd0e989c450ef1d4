#include "util/command/sink.h"

#include "util/command/memory.h"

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

typedef struct {
    sink room;
    FILE *out;
    sink_coding coding;
    z_stream deflater;
    char plain[BLOCK];
    uint8_t packed[BLOCK];
} stream;

static void *zlib_alloc(void *unused, unsigned count, unsigned size)
{
    (void)unused;
    return memory_new(count, size);
}

sink *sink_open(FILE *out, sink_coding coding)
{
    stream *s = memory_resize(NULL, 1, sizeof *s); // not zeroed: a trace opens one for each line
    s->room = (sink){s->plain, s->plain + BLOCK};
    s->out = out;
    s->coding = coding;
    s->deflater = (z_stream){.zalloc = zlib_alloc, .next_out = s->packed, .avail_out = BLOCK};
    // With an allocator that cannot fail, neither can this.
    if (coding != SINK_PLAIN)
        deflateInit2(&s->deflater, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY);
    return &s->room;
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

static void write_packed(stream *s)
{
    size_t size = BLOCK - s->deflater.avail_out;
    if (s->coding == SINK_GZIP_BASE64)
        write_base64(s->out, s->packed, size);
    else
        fwrite(s->packed, 1, size, s->out);
    s->deflater.next_out = s->packed;
    s->deflater.avail_out = BLOCK;
}

static void drain(stream *s, bool last)
{
    size_t used = (size_t)(s->room.at - s->plain);
    if (s->coding == SINK_PLAIN) {
        fwrite(s->plain, 1, used, s->out);
    } else {
        s->deflater.next_in = (uint8_t *)s->plain;
        s->deflater.avail_in = (uInt)used;
        while (deflate(&s->deflater, last ? Z_FINISH : Z_NO_FLUSH) == Z_OK &&
               s->deflater.avail_out == 0)
            write_packed(s);
        if (last)
            write_packed(s);
    }
    s->room.at = s->plain;
}

void sink_write_across(sink *s, const void *data, size_t size)
{
    for (const char *bytes = data; size > 0;) {
        size_t room = (size_t)(s->end - s->at), part = size < room ? size : room;
        s->at = (char *)memcpy(s->at, bytes, part) + part;
        bytes += part;
        size -= part;
        if (s->at == s->end)
            drain((stream *)s, false);
    }
}

void sink_close(sink *s)
{
    stream *whole = (stream *)s;
    drain(whole, true);
    if (whole->coding != SINK_PLAIN)
        deflateEnd(&whole->deflater);
    free(whole);
}
