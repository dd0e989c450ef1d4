// Cutting UTF-8 between characters.
#include "util/utf8.h"

#include "random.h"
#include "unit.h"

static void the_cut_is_the_last_boundary_within_the_limit(void **state)
{
    static const char *const characters[] = {"a", "\xC3\xA9", "\xE2\x82\xAC", "\xF0\x9F\x98\x80"};
    rng r = {1};
    for (int i = 0; i < 5000; i++) {
        char text[64] = "", *end = text;
        size_t most = rng_below(&r, 40), boundary = 0;
        for (size_t n = rng_below(&r, 15); n > 0; n--) {
            end = stpcpy(end, characters[rng_below(&r, 4)]);
            boundary = (size_t)(end - text) <= most ? (size_t)(end - text) : boundary;
        }
        assert_int_equal(utf8_whole_length(text, most), boundary);
        text[most] = '\0'; // as the kernel cuts a thread's name
        assert_int_equal(utf8_whole_length(text, sizeof text), boundary);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cut_is_the_last_boundary_within_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
