// Reading numbers and strings from bytes, in order and at any offset.
#include "util/byte_reader.h"

#include "random.h"
#include "unit.h"

#include <stdlib.h>

#define OVER(text) cursor_over((const uint8_t *)(text), sizeof(text) - 1)

static void numbers_read_as_their_standards_show(void **state)
{
    cursor c = OVER("\x01\x02\x03\xfe\xff\xe5\x8e\x26\xc0\xbb\x78");
    assert_int_equal(cursor_unsigned(&c, 3), 0x030201);
    assert_int_equal(cursor_signed(&c, 2), -2);
    assert_int_equal(cursor_uleb(&c), 624485);
    assert_int_equal(cursor_sleb(&c), -123456);
    assert_false(c.failed || cursor_has_more(&c));

    c = OVER("\x7f\xae\x57\xdf\xff\xff\xff\x7b\x80\x01\xc0\x00\x00\x01\xe0\x00\x00\x01");
    assert_int_equal(cursor_compressed(&c), 0x7f);
    assert_int_equal(cursor_compressed(&c), 0x2e57);
    assert_int_equal(cursor_compressed(&c), 0x1fffffff);
    assert_int_equal(cursor_compressed_signed(&c), -3);
    assert_int_equal(cursor_compressed_signed(&c), -8192);
    assert_int_equal(cursor_compressed_signed(&c), -268435456);
    assert_false(c.failed);
    assert_int_equal(cursor_compressed(&c), 0);
    assert_true(c.failed);
}

static void a_string_ends_at_a_whole_zero_unit(void **state)
{
    cursor c = OVER("\x09z\0\0\x01\0\0\x2a\0\0");
    cursor_u8(&c);
    assert_true(bytes_equal(cursor_utf16(&c), (byte_range){(const uint8_t *)"z\0\0\x01", 4}));
    assert_int_equal(cursor_utf16(&c).size, 0);
    assert_true(c.failed);
}

static void any_varint_reads_back(void **state)
{
    rng r = {1};
    for (int i = 0; i < 5000; i++) {
        uint64_t value = rng_next(&r) >> rng_below(&r, 64), rest = value;
        uint8_t bytes[10];
        size_t size = 0;
        for (; rest >= 0x80; rest >>= 7)
            bytes[size++] = (uint8_t)(rest | 0x80);
        bytes[size++] = (uint8_t)rest;
        cursor whole = cursor_over(bytes, size), cut = cursor_over(bytes, size - 1);
        assert_int_equal(cursor_uleb(&whole), value);
        assert_int_equal(cursor_uleb(&cut), 0);
        assert_true(!whole.failed && whole.at == size && cut.failed);
    }
}

static uint64_t read_anything(cursor *c, rng *r)
{
    switch (rng_below(r, 5)) {
    case 0:
        return cursor_signed(c, 1 + rng_below(r, 8));
    case 1:
        return cursor_leb(c, rng_below(r, 2));
    case 2:
        return rng_below(r, 2) ? cursor_compressed(c) : (uint32_t)cursor_compressed_signed(c);
    case 3:
        return cursor_utf16(c).size;
    default:
        return cursor_bytes(c, rng_next(r) >> rng_below(r, 64) >> 1 | 1).size;
    }
}

static void any_reads_stay_within_bounds_and_give_zero_after_a_failure(void **state)
{
    rng r = {2};
    for (int i = 0; i < 20000; i++) {
        size_t size = rng_below(&r, 40);
        uint8_t *bytes = malloc(size + !size);
        for (size_t n = 0; n < size; n++)
            bytes[n] = rng_below(&r, 3) ? (uint8_t)rng_next(&r) : 0;
        cursor c = cursor_over(bytes, size);
        for (int n = 0; n < 12; n++) {
            cursor before = c;
            uint64_t value = read_anything(&c, &r);
            assert_true(c.at <= size);
            assert_true(c.failed ? !value && !cursor_left(&c) : !before.failed && c.at > before.at);
        }

        uint64_t at = rng_below(&r, 8) ? rng_below(&r, 44) : UINT64_MAX - rng_below(&r, 4);
        size_t width = 1 + rng_below(&r, 4);
        c = (cursor){bytes, at, size, false};
        assert_int_equal(bytes_number((byte_range){bytes, size}, at, width),
                         cursor_unsigned(&c, width));
        assert_int_equal(bytes_slice((byte_range){bytes, size}, at, width).size,
                         c.failed ? 0 : width);
        free(bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_read_as_their_standards_show),
        cmocka_unit_test(a_string_ends_at_a_whole_zero_unit),
        cmocka_unit_test(any_varint_reads_back),
        cmocka_unit_test(any_reads_stay_within_bounds_and_give_zero_after_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
