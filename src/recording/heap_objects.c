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
