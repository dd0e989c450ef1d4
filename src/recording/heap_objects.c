// Codes each address as its distance from the one before, which is usually small.
#include "recording/heap_objects.h"

#include "recording/encode.h"
#include "recording/layout.h"

enum {
    MAX_ITEM_SIZE = 5 * LAYOUT_MAX_VARINT + 2 // an object and a reference, between two zeroes
};

static void put(heap_packer *packer, uint64_t number)
{
    packer->size += recording_encode_number(packer->data + packer->size, number);
}

static void put_difference(heap_packer *packer, uint64_t difference)
{
    put(packer, difference << 1 ^ -(difference >> 63));
}

static uint64_t get_difference(cursor *bytes)
{
    uint64_t number = cursor_uleb(bytes);
    return number >> 1 ^ -(number & 1);
}

static bool is_full(const heap_packer *packer)
{
    return packer->size + MAX_ITEM_SIZE > sizeof packer->data;
}

void heap_pack_flush(heap_packer *packer)
{
    if (!packer->size)
        return;
    put(packer, 0);
    recording_write(packer->writer, &(recording_heap_objects){{packer->data, packer->size}});
    packer->size = 0;
}

void heap_pack_object(heap_packer *packer, packed_object object)
{
    if (is_full(packer))
        heap_pack_flush(packer);
    uint64_t end = packer->size ? packer->object.address + packer->object.size : 0;
    if (packer->size)
        put(packer, 0);
    put(packer, object.type);
    put_difference(packer, object.address - end);
    put(packer, object.size);
    packer->object = object;
    packer->reference = (packed_reference){0, object.address};
}

void heap_pack_reference(heap_packer *packer, packed_reference reference)
{
    if (is_full(packer) || !packer->size || reference.offset < packer->reference.offset)
        heap_pack_object(packer, packer->object);
    put(packer, 1 + reference.offset - packer->reference.offset);
    put_difference(packer, reference.target - packer->reference.target);
    packer->reference = reference;
}

bool heap_unpack_object(heap_unpacker *from)
{
    if (!cursor_has_more(&from->bytes))
        return false;
    uint64_t type = cursor_uleb(&from->bytes);
    from->object.address += from->object.size + get_difference(&from->bytes);
    from->object.size = cursor_uleb(&from->bytes);
    from->object.type = (uint32_t)type;
    from->reference = (packed_reference){0, from->object.address};
    from->bytes.failed |= !type || type > UINT32_MAX;
    return !from->bytes.failed;
}

bool heap_unpack_reference(heap_unpacker *from)
{
    uint64_t step = cursor_uleb(&from->bytes);
    if (!step)
        return false;
    from->reference.offset += step - 1;
    from->reference.target += get_difference(&from->bytes);
    return !from->bytes.failed;
}
