// A range of bytes, and bounds-checked reads at any offset in it: whatever lies outside reads as
// zero, or as empty. Numbers are little-endian. Async-signal-safe.
#ifndef CAMEO_UTIL_BYTES_H
#define CAMEO_UTIL_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} byte_range;

/// A number of up to eight bytes, at any alignment. The caller has checked the bounds.
static inline uint64_t bytes_load(const uint8_t *data, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, data, size); // every supported CPU is little-endian
    return value;
}

/// The same for four bytes.
static inline uint32_t bytes_load32(const uint8_t *data)
{
    return data[0] | (uint32_t)data[1] << 8 | (uint32_t)data[2] << 16 | (uint32_t)data[3] << 24;
}

static inline byte_range bytes_slice(byte_range b, uint64_t at, uint64_t size)
{
    if (!size || at > b.size || size > b.size - at)
        return (byte_range){0};
    return (byte_range){b.data + at, size};
}

static inline byte_range bytes_from(byte_range b, uint64_t at)
{
    return bytes_slice(b, at, b.size - at);
}

/// A number of up to four bytes.
static inline uint32_t bytes_number(byte_range b, uint64_t at, size_t size)
{
    byte_range number = bytes_slice(b, at, size);
    return number.size ? (uint32_t)bytes_load(number.data, size) : 0;
}

static inline bool bytes_equal(byte_range a, byte_range b)
{
    return a.size == b.size && (!a.size || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool bytes_match(byte_range b, uint64_t at, const char *text, size_t size)
{
    return bytes_equal(bytes_slice(b, at, size), (byte_range){(const uint8_t *)text, size});
}

#endif
