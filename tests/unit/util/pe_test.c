// PE images, valid and damaged: as a file, and flat or mapped in this process.
#include "util/pe.h"

#include "random.h"
#include "unit.h"

#include <stdlib.h>

enum {
    FILE_SIZE = 0x400,
    SECTION_OFFSET = 0x200,
    SECTION_ADDRESS = 0x1000,
    IMAGE_SIZE = 0x1200,
};

#define PUT(at, ...) \
    memcpy(at, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}))

// It has one section. Mapped, that lies at its address, and otherwise at its offset.
static void make_image(uint8_t image[IMAGE_SIZE], bool flat)
{
    uint8_t *section = image + (flat ? SECTION_OFFSET : SECTION_ADDRESS);
    memset(image, 0, IMAGE_SIZE);
    PUT(image, 0x5a4d);
    PUT(image + 0x3c, 0x40, 0x4550, 0xaa64 | 1 << 16, 77, 0, 0, 240, 0x20b);
    PUT(image + 0x40 + 80, IMAGE_SIZE);
    PUT(image + 0xc8 + 6 * 8, 0x1080, 56);  // the debug directory
    PUT(image + 0xc8 + 14 * 8, 0x1000, 72); // the CLR header
    PUT(image + 0x148 + 8, 0x200, SECTION_ADDRESS, 0x200, SECTION_OFFSET);
    PUT(section + 8, 0x1180, 0x80);
    PUT(section + 0x80, 0, 1, 0, 2, 30, 0x1100, 0); // of the native code
    PUT(section + 0x9c, 0, 0x11223344, 0x504d0100, 2, 30, 0x1140, 0);
    PUT(section + 0x100, 0x53445352, 9, 9, 9, 9, 1, 0x64702e6e, 0x62);
    PUT(section + 0x140, 0x53445352, 1, 2, 3, 4, 1, 0x64702e61, 0x62);
}

static byte_range readable;

static bool read_memory(uintptr_t address, void *to, size_t size)
{
    byte_range bytes = bytes_slice(readable, address - (uintptr_t)readable.data, size);
    return bytes.size && memcpy(to, bytes.data, size);
}

static void every_layout_gives_the_same_facts(void **state)
{
    for (int layout = 0; layout < 3; layout++) {
        uint8_t bytes[IMAGE_SIZE];
        make_image(bytes, layout > 0);
        readable = (byte_range){bytes, layout > 0 ? FILE_SIZE : IMAGE_SIZE};
        pe_image image;
        assert_true(layout == 2 ? pe_open_file(&image, readable)
                                : pe_open(&image, (uintptr_t)bytes, layout > 0, read_memory));
        assert_true(image.machine == 0xaa64 && image.stamp == 77 && image.size == IMAGE_SIZE);
        assert_int_equal(pe_metadata(&image).address, 0x1180);
        assert_int_equal(pe_offset(&image, 0x1180, 0x80), layout > 0 ? 0x380 : 0x1180);
        assert_int_equal(pe_offset(&image, 0x1180, 0x81), PE_NO_OFFSET);
        pe_pdb pdb;
        char path[8];
        assert_true(pe_read_pdb(&image, &pdb) && pdb.is_portable);
        assert_memory_equal(pdb.id, ((uint32_t[]){1, 2, 3, 4, 0x11223344}), sizeof pdb.id);
        assert_true(pe_read_text(&image, pdb.path, path, sizeof path));
        assert_string_equal(path, "a.pdb");
        assert_true(pe_read_text(&image, pdb.path, path, 3));
        assert_string_equal(path, "a.");
    }
}

// Each copy has exactly its own size, so that the sanitizer sees a read past its end.
static void a_damaged_file_reads_as_the_same_bytes_do_in_memory(void **state)
{
    rng r = {1};
    size_t with_pdb = 0;
    for (int round = 0; round < 20000; round++) {
        uint8_t valid[IMAGE_SIZE];
        make_image(valid, true);
        size_t size = rng_below(&r, 4) ? FILE_SIZE : 1 + rng_below(&r, FILE_SIZE);
        uint8_t *bytes = memcpy(malloc(size), valid, size);
        for (int i = 0; i < 4; i++)
            rng_damage(&r, bytes, size);
        readable = (byte_range){bytes, size};
        pe_image file, memory;
        assert_int_equal(pe_open_file(&file, readable),
                         pe_open(&memory, (uintptr_t)bytes, true, read_memory));
        assert_int_equal(pe_metadata(&file).address, pe_metadata(&memory).address);
        pe_pdb a, b;
        bool has_pdb = pe_read_pdb(&file, &a);
        assert_int_equal(has_pdb, pe_read_pdb(&memory, &b));
        if (has_pdb) {
            assert_memory_equal(a.id, b.id, sizeof a.id);
            byte_range path = pe_file_bytes(&file, a.path);
            assert_true(!path.size ||
                        (path.data >= bytes && path.data + path.size <= bytes + size));
        }
        with_pdb += has_pdb;
        free(bytes);
    }
    assert_in_range(with_pdb, 1000, 19000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_same_facts),
        cmocka_unit_test(a_damaged_file_reads_as_the_same_bytes_do_in_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
