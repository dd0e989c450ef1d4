// Bounds-checked reading of little-endian files: whatever lies outside reads as zero, or as empty.
#ifndef CAMEO_REPORT_SYMBOLS_BYTES_H
#define CAMEO_REPORT_SYMBOLS_BYTES_H

#include "recording/records.h"

#include <stdbool.h>
#include <string.h>

static inline recording_bytes bytes_slice(recording_bytes b, uint64_t at, uint64_t size)
{
    if (!size || at > b.size || size > b.size - at)
        return (recording_bytes){0};
    return (recording_bytes){b.data + at, size};
}

static inline recording_bytes bytes_from(recording_bytes b, uint64_t at)
{
    return bytes_slice(b, at, b.size - at);
}

/// A number of up to four bytes.
static inline uint32_t bytes_number(recording_bytes b, uint64_t at, size_t size)
{
    recording_bytes number = bytes_slice(b, at, size);
    uint32_t value = 0;
    for (size_t i = 0; i < number.size; i++)
        value |= (uint32_t)number.data[i] << (8 * i);
    return value;
}

static inline bool bytes_equal(recording_bytes a, recording_bytes b)
{
    return a.size == b.size && (!a.size || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool bytes_match(recording_bytes b, uint64_t at, const char *text, size_t size)
{
    return bytes_equal(bytes_slice(b, at, size), (recording_bytes){(const uint8_t *)text, size});
}

#endif
