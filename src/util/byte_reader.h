// Reads little-endian and LEB128 numbers from a range of bytes. Past the end it yields zeros and
// remembers the failure, so callers check once. Async-signal-safe; calls nothing.
#ifndef CAMEO_UTIL_BYTE_READER_H
#define CAMEO_UTIL_BYTE_READER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t at, end;
    bool failed;
} cursor;

static inline bool cursor_has_more(const cursor *c)
{
    return !c->failed && c->at < c->end;
}

static inline bool cursor_skip(cursor *c, uint64_t size)
{
    if (c->at > c->end || size > c->end - c->at)
        c->failed = true;
    if (!c->failed)
        c->at += size;
    return !c->failed;
}

/// `size` is from 1 to 8.
static inline uint64_t cursor_unsigned(cursor *c, size_t size)
{
    uint64_t value = 0;
    if (cursor_skip(c, size))
        for (size_t i = 1; i <= size; i++)
            value = value << 8 | c->data[c->at - i];
    return value;
}

/// In two's complement, as all arithmetic on addresses here is.
static inline uint64_t cursor_signed(cursor *c, size_t size)
{
    uint64_t sign = UINT64_C(1) << (size * 8 - 1);
    return (cursor_unsigned(c, size) ^ sign) - sign;
}

static inline uint8_t cursor_u8(cursor *c)
{
    return (uint8_t)cursor_unsigned(c, 1);
}

static inline uint32_t cursor_u32(cursor *c)
{
    return (uint32_t)cursor_unsigned(c, 4);
}

static inline uint64_t cursor_leb(cursor *c, bool is_signed)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint8_t byte = cursor_u8(c);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte & 0x80)
            continue;
        if (is_signed && (byte & 0x40) && shift + 7 < 64)
            value |= UINT64_MAX << (shift + 7);
        return value;
    }
    c->failed = true;
    return 0;
}

static inline uint64_t cursor_uleb(cursor *c)
{
    return cursor_leb(c, false);
}

static inline uint64_t cursor_sleb(cursor *c)
{
    return cursor_leb(c, true);
}

#endif
