// The bytes of a recording, for the writer and the reader alone: the framing, and one table of each
// record's fields that drives both. Calls libc only.
#ifndef CAMEO_RECORDING_LAYOUT_H
#define CAMEO_RECORDING_LAYOUT_H

#include "recording/records.h"

// The first byte and the line ending catch a transfer in text mode.
#define LAYOUT_MAGIC "\211CAMEO\r\n"
// Not UTF-8, so that no name from the profiled program can pass for a chunk.
#define LAYOUT_CHUNK_MARK "\377CHK"

enum {
    LAYOUT_VERSION = 2,
    LAYOUT_MAGIC_SIZE = 8,
    LAYOUT_HEADER_SIZE = 12, // the magic, the version
    LAYOUT_CHUNK_MARK_SIZE = 4,
    LAYOUT_CHUNK_HEADER_SIZE = 16, // the mark, the length, the payload's checksum, its own checksum
    LAYOUT_MAX_VARINT = 10,
    LAYOUT_MAX_TEXT = 32 * 1024,
};

typedef enum {
    FIELD_END,
    FIELD_U32,
    FIELD_U64,
    FIELD_TEXT,  // const char *
    FIELD_BYTES, // byte_range
    FIELD_LIST,  // a layout_list of structs that hold only uint32_t
} layout_kind;

typedef struct {
    uint8_t kind;
    uint8_t offset;
    uint8_t width; // of a list: the numbers in each item
} layout_field;

/// How a list lies in its record.
typedef struct {
    const uint32_t *numbers;
    size_t count;
} layout_list;

/// By recording_type; each ends with FIELD_END.
extern const layout_field *const layout_fields[RECORDING_TYPE_COUNT];

/// CRC-32, as in zlib.
uint32_t layout_checksum(const uint8_t *data, size_t size);

static inline void layout_put32(uint8_t *at, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (8 * i));
}

#endif
