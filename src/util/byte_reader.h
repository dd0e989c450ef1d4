// Reads a range of bytes from front to back: little-endian, LEB128 and ECMA-335 numbers, and UTF-16
// strings. Past the end it yields zeros and remembers the failure, so callers check once.
// Async-signal-safe.
#ifndef CAMEO_UTIL_BYTE_READER_H
#define CAMEO_UTIL_BYTE_READER_H

#include "util/bytes.h"

typedef struct {
    const uint8_t *data;
    size_t at, end;
    bool failed;
} cursor;

static inline cursor cursor_over(const uint8_t *data, size_t size)
{
    return (cursor){data, 0, size, false};
}

static inline bool cursor_has_more(const cursor *c)
{
    return !c->failed && c->at < c->end;
}

static inline size_t cursor_left(const cursor *c)
{
    return cursor_has_more(c) ? c->end - c->at : 0;
}

static inline bool cursor_skip(cursor *c, uint64_t size)
{
    if (c->at > c->end || size > c->end - c->at)
        c->failed = true;
    if (!c->failed)
        c->at += size;
    return !c->failed;
}

/// The next `size` bytes, or none.
static inline byte_range cursor_bytes(cursor *c, uint64_t size)
{
    return size && cursor_skip(c, size) ? (byte_range){c->data + c->at - size, size}
                                        : (byte_range){c->data, 0};
}

/// `size` is from 1 to 8.
static inline uint64_t cursor_unsigned(cursor *c, size_t size)
{
    return cursor_skip(c, size) ? bytes_load(c->data + c->at - size, size) : 0;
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

static inline uint16_t cursor_u16(cursor *c)
{
    return (uint16_t)cursor_unsigned(c, 2);
}

static inline uint32_t cursor_u32(cursor *c)
{
    return (uint32_t)cursor_unsigned(c, 4);
}

static inline uint64_t cursor_u64(cursor *c)
{
    return cursor_unsigned(c, 8);
}

static inline uint64_t cursor_leb(cursor *c, bool is_signed)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && cursor_has_more(c); shift += 7) {
        uint8_t byte = c->data[c->at++];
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

/// Also a protocol buffer's varint.
static inline uint64_t cursor_uleb(cursor *c)
{
    return cursor_leb(c, false);
}

static inline uint64_t cursor_sleb(cursor *c)
{
    return cursor_leb(c, true);
}

/// A compressed integer of .NET metadata (ECMA-335 II.23.2), of 7, 14 or 29 bits.
static inline uint32_t cursor_compressed(cursor *c)
{
    uint32_t first = cursor_u8(c), value = first & (first < 0x80 ? 0x7F : 0x3F);
    c->failed |= first >= 0xE0;
    for (unsigned more = first < 0x80 ? 0 : first < 0xC0 ? 1 : 3; more > 0; more--)
        value = value << 8 | cursor_u8(c);
    return c->failed ? 0 : value;
}

/// A signed compressed integer, whose sign is rotated into the lowest bit.
static inline int32_t cursor_compressed_signed(cursor *c)
{
    size_t start = c->at;
    uint32_t value = cursor_compressed(c);
    unsigned bits = c->at - start == 1 ? 7 : c->at - start == 2 ? 14 : 29;
    return (int32_t)(value >> 1) - (int32_t)((value & 1) << (bits - 1));
}

/// The units of a UTF-16 string, which may be unaligned, without the zero unit that ends it.
static inline byte_range cursor_utf16(cursor *c)
{
    size_t size = 0, left = cursor_left(c);
    while (size + 2 <= left && bytes_load(c->data + c->at + size, 2) != 0)
        size += 2;
    byte_range text = cursor_bytes(c, size + 2);
    return (byte_range){text.data, text.size ? size : 0};
}

#endif
