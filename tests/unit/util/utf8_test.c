// Decoding UTF-8, and cutting it between characters.
#include "util/utf8.h"

#include "random.h"
#include "unit.h"

#include <locale.h>
#include <wchar.h>

static void the_cut_is_the_last_boundary_within_the_limit(void **state)
{
    static const char *const characters[] = {"a", "\xC3\xA9", "\xE2\x82\xAC", "\xF0\x9F\x98\x80"};
    rng r = {1};
    for (int i = 0; i < 5000; i++) {
        char text[64] = "", *end = text;
        size_t limit = rng_below(&r, 40), boundary = 0;
        for (size_t n = rng_below(&r, 15); n > 0; n--) {
            end = stpcpy(end, characters[rng_below(&r, 4)]);
            boundary = (size_t)(end - text) <= limit ? (size_t)(end - text) : boundary;
        }
        assert_int_equal(utf8_whole_length(text, limit), boundary);
        text[limit] = '\0'; // as the kernel cuts a thread's name
        assert_int_equal(utf8_whole_length(text, sizeof text), boundary);
    }
}

static void any_bytes_decode_as_libc_decodes_them(void **state)
{
    static const uint8_t edges[] = {0x01, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1,
                                    0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5, 0xF8, 0xFF};
    if (!setlocale(LC_CTYPE, "C.UTF-8")) {
        print_message("this system has no C.UTF-8 locale to compare with\n");
        skip();
    }
    rng r = {2};
    for (int i = 0; i < 200000; i++) {
        char text[4];
        for (size_t n = 0; n < sizeof text; n++)
            text[n] = (char)edges[rng_below(&r, sizeof edges)];
        size_t size = 1 + rng_below(&r, sizeof text);
        wchar_t wanted = 0;
        size_t wanted_size = mbrtowc(&wanted, text, size, &(mbstate_t){0});
        uint32_t c;
        size_t length = utf8_decode(text, size, &c);
        assert_in_range(length, 1, size);
        if (wanted_size <= size && wanted <= 0x10FFFF) {
            assert_int_equal(c, wanted);
            assert_int_equal(length, wanted_size);
        } else {
            assert_true(c == UTF8_MALFORMED && utf8_is_unsafe(c));
            assert_true(length == 1 || utf8_is_continuation(text[length - 1]));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cut_is_the_last_boundary_within_the_limit),
        cmocka_unit_test(any_bytes_decode_as_libc_decodes_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
