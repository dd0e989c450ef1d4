#include "agent/eventpipe/payload.h"

#include "random.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

static void a_string_is_read_and_passed_over_at_any_alignment(void **state)
{
    static const uint8_t bytes[] = {9, 'z', 0, 0x00, 0x01, 0xEB, 0, 0, 0, 42, 0, 0, 0};
    cursor c = payload_open((cameo_bytes){bytes, sizeof bytes});
    cursor_u8(&c);
    char text[16];
    payload_text(payload_skip_text(&c), text, sizeof text);
    assert_string_equal(text, "zĀë");
    assert_int_equal(cursor_u32(&c), 42);
    assert_false(c.failed);
}

static void any_bytes_are_read_within_bounds(void **state)
{
    rng r = {1};
    for (int i = 0; i < 5000; i++) {
        size_t size = rng_below(&r, 1200), room = 1 + rng_below(&r, 600);
        uint8_t *bytes = malloc(size + !size);
        char *text = malloc(room);
        rng_fill(&r, bytes, size);
        size_t end = rng_below(&r, 700) * 2;
        if (end + 2 <= size)
            memset(bytes + end, 0, 2);

        cursor c = payload_open((cameo_bytes){bytes, size});
        payload_text(payload_skip_text(&c), text, room);
        assert_true(strlen(text) < room && c.at <= size);
        assert_true(end + 2 > size || (!c.failed && c.at <= end + 2));
        assert_true(c.failed || (bytes[c.at - 1] == 0 && bytes[c.at - 2] == 0));
        free(text);
        free(bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_string_is_read_and_passed_over_at_any_alignment),
        cmocka_unit_test(any_bytes_are_read_within_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
