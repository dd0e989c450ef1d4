// Packs the objects of a heap snapshot into records, and unpacks them. Allocates nothing.
//
//   object     type   address less the end of the object before   size   reference...   0
//   reference  1 + its offset less that of the one before   target less the one before
//
// All are LEB128, and the two differences of addresses are zigzag-coded. A record starts from
// address 0, and an object from offset 0 and its own address as the target before. An object is
// repeated at once, with further references, if a record is full or an offset is lower than the
// last.
#ifndef CAMEO_RECORDING_HEAP_OBJECTS_H
#define CAMEO_RECORDING_HEAP_OBJECTS_H

#include "recording/writer.h"
#include "util/byte_reader.h"

typedef struct {
    uint64_t address, size;
    uint32_t type; // never 0
} packed_object;

typedef struct {
    uint64_t offset; // of the field or element, from the start of the object
    uint64_t target;
} packed_reference;

/// Starts as zeroes, with `writer` set.
typedef struct {
    recording_writer *writer;
    packed_object object;
    packed_reference reference;
    size_t size;
    uint8_t data[16 * 1024];
} heap_packer;

void heap_pack_object(heap_packer *packer, packed_object object);

/// Of the last object. Rising offsets take the least room.
void heap_pack_reference(heap_packer *packer, packed_reference reference);

/// Gives what is left to the writer.
void heap_pack_flush(heap_packer *packer);

/// Starts as zeroes, with `bytes` over a record's. `bytes.failed` tells of a malformed one.
typedef struct {
    cursor bytes;
    packed_object object;
    packed_reference reference;
} heap_unpacker;

// These are inline because a report calls them several times for each object.
static inline uint64_t heap_unpack_number(cursor *bytes)
{
    bool is_short = bytes->at < bytes->end && bytes->data[bytes->at] < 0x80;
    return __builtin_expect(is_short, 1) ? bytes->data[bytes->at++] : cursor_uleb(bytes);
}

static inline uint64_t heap_unpack_difference(cursor *bytes)
{
    uint64_t number = heap_unpack_number(bytes);
    return number >> 1 ^ -(number & 1);
}

/// Sets `object`; false at the end. All references of the object before must have been read.
__attribute__((always_inline)) static inline bool heap_unpack_object(heap_unpacker *from)
{
    if (!cursor_has_more(&from->bytes))
        return false;
    uint64_t type = heap_unpack_number(&from->bytes);
    from->object.address += from->object.size + heap_unpack_difference(&from->bytes);
    from->object.size = heap_unpack_number(&from->bytes);
    from->object.type = (uint32_t)type;
    from->reference = (packed_reference){0, from->object.address};
    from->bytes.failed |= !type || type > UINT32_MAX;
    return !from->bytes.failed;
}

/// Sets `reference`; false after the object's last.
__attribute__((always_inline)) static inline bool heap_unpack_reference(heap_unpacker *from)
{
    uint64_t step = heap_unpack_number(&from->bytes);
    if (!step)
        return false;
    from->reference.offset += step - 1;
    from->reference.target += heap_unpack_difference(&from->bytes);
    return !from->bytes.failed;
}

#endif
