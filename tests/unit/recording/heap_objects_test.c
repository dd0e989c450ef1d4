// Packs objects, reads them back from the recording, and unpacks damaged records.
#include "random.h"
#include "recording/heap_objects.h"
#include "recording/reader.h"
#include "unit.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ITEMS = 20000
};

// An object, or one of its references.
typedef struct {
    uint64_t address, size, type, is_reference, offset, target;
} item;

typedef struct {
    item items[MAX_ITEMS];
    size_t count;
} item_list;

static uint8_t file[MAX_ITEMS * 64];
static size_t file_size, file_limit;
static item_list packed, unpacked;
static heap_packer packer;

static int append_to_file(const uint8_t *data, size_t size)
{
    if (size > file_limit - file_size)
        return ENOSPC;
    memcpy(file + file_size, data, size);
    file_size += size;
    return 0;
}

static void begin(void)
{
    file_size = packed.count = unpacked.count = 0;
    file_limit = sizeof file;
    packer = (heap_packer){.writer = recording_writer_open_sink(append_to_file)};
    assert_non_null(packer.writer);
}

static void add(item_list *list, packed_object object, const packed_reference *reference)
{
    assert_true(list->count < MAX_ITEMS);
    list->items[list->count++] = (item){object.address,
                                        object.size,
                                        object.type,
                                        reference != NULL,
                                        reference ? reference->offset : 0,
                                        reference ? reference->target : 0};
}

static void pack_object(packed_object object)
{
    heap_pack_object(&packer, object);
    add(&packed, object, NULL);
}

static void pack_reference(packed_reference reference)
{
    heap_pack_reference(&packer, reference);
    add(&packed, packer.object, &reference);
}

static void unpack(void *context, const recording_record *record)
{
    heap_unpacker from = {
        .bytes = cursor_over(record->heap_objects.packed.data, record->heap_objects.packed.size)};
    while (heap_unpack_object(&from)) {
        if (!unpacked.count || unpacked.items[unpacked.count - 1].address != from.object.address)
            add(&unpacked, from.object, NULL);
        while (heap_unpack_reference(&from))
            add(&unpacked, from.object, &from.reference);
    }
    assert_false(from.bytes.failed);
}

static void check_round_trip(void)
{
    heap_pack_flush(&packer);
    assert_int_equal(recording_writer_close(packer.writer), 0);
    recording_read(file, file_size, RECORDING_TYPE_BIT(RECORDING_HEAP_OBJECTS), unpack, NULL);
    assert_int_equal(unpacked.count, packed.count);
    assert_memory_equal(unpacked.items, packed.items, packed.count * sizeof(item));
}

static uint64_t any_number(rng *r)
{
    return rng_next(r) >> rng_below(r, 64);
}

static void test_any_objects_come_back(void **state)
{
    rng r = {1};
    for (int round = 0; round < 50; round++) {
        begin();
        for (uint64_t address = 0; packed.count < MAX_ITEMS / 2;) {
            address += any_number(&r) | 1;
            pack_object((packed_object){address, any_number(&r), (uint32_t)any_number(&r) | 1});
            for (size_t n = rng_below(&r, rng_below(&r, 100) ? 4 : MAX_ITEMS / 4); n; n--)
                pack_reference((packed_reference){any_number(&r) >> 1, any_number(&r)});
            if (!rng_below(&r, 500))
                heap_pack_flush(&packer);
        }
        check_round_trip();
    }
}

static void test_an_object_goes_on_after_a_flush(void **state)
{
    begin();
    pack_object((packed_object){4096, 32, 1});
    pack_reference((packed_reference){8, 8192});
    heap_pack_flush(&packer);
    pack_reference((packed_reference){16, 64});
    check_round_trip();
}

static void test_a_list_takes_six_bytes_a_node(void **state)
{
    const uint64_t count = MAX_ITEMS / 2, start = UINT64_C(0x7f0000000000);
    begin();
    for (uint64_t address = start; address < start + 24 * count; address += 24) {
        pack_object((packed_object){address, 24, 1});
        pack_reference((packed_reference){8, address + 24});
    }
    check_round_trip();
    assert_in_range(file_size, 6 * count, 6 * count + 200);
}

static void test_the_error_of_a_sink_ends_the_recording(void **state)
{
    begin();
    file_limit = file_size;
    pack_object((packed_object){4096, 32, 1});
    heap_pack_flush(&packer);
    assert_int_equal(recording_writer_close(packer.writer), ENOSPC);
}

static void test_any_bytes_unpack_to_an_end(void **state)
{
    rng r = {2};
    for (int round = 0; round < 20000; round++) {
        size_t size = rng_below(&r, 64), items = 0;
        uint8_t *bytes = malloc(size + 1);
        rng_fill(&r, bytes, size);
        for (size_t i = 0; i < size; i++)
            bytes[i] = rng_below(&r, 4) ? bytes[i] : 0;
        heap_unpacker from = {.bytes = cursor_over(bytes, size)};
        for (; heap_unpack_object(&from); items++) {
            assert_int_not_equal(from.object.type, 0);
            while (heap_unpack_reference(&from))
                items++;
        }
        assert_true(items <= size / 2 && from.bytes.at <= size);
        free(bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_any_objects_come_back),
        cmocka_unit_test(test_an_object_goes_on_after_a_flush),
        cmocka_unit_test(test_a_list_takes_six_bytes_a_node),
        cmocka_unit_test(test_the_error_of_a_sink_ends_the_recording),
        cmocka_unit_test(test_any_bytes_unpack_to_an_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
