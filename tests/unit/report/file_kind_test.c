// Distinguishes cameo's own files from a user's, whatever they hold.
#include "random.h"
#include "report/output/file_kind.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

static file_kind kind_of(const char *text, size_t size, bool is_private)
{
    uint8_t *copy = memcpy(malloc(size + !size), text, size);
    file_kind kind = file_kind_of((byte_range){copy, size}, is_private);
    free(copy);
    return kind;
}

#define KIND(text, is_private) kind_of(text, sizeof(text) - 1, is_private)

static void collapsed_stacks_need_more_than_their_shape(void **state)
{
    assert_int_equal(KIND("start;Shop.Till<int>.Add(int) 12\n", false), FILE_KIND_COLLAPSED);
    assert_int_equal(KIND("start;read 12\n", true), FILE_KIND_COLLAPSED);
    assert_int_equal(KIND("start;read 12\n", false), FILE_KIND_FOREIGN);
    assert_int_equal(KIND("eggs 12\n", true), FILE_KIND_FOREIGN);
    assert_int_equal(KIND("Shop.Main() 12\nlook into this\n", true), FILE_KIND_FOREIGN);
}

static void random_bytes_are_foreign_and_any_cut_is_safe(void **state)
{
    static const char *const starts[] = {"\x1f\x8b\x08", "<!doctype html>", "{\"traceEvents\":[",
                                         "before: ", "a;b 1\n"};
    rng r = {1};
    for (int i = 0; i < 1000; i++) {
        char bytes[200];
        rng_fill(&r, bytes, sizeof bytes);
        const char *start = starts[rng_below(&r, sizeof starts / sizeof *starts)];
        memcpy(bytes, start, strlen(start)); // NOLINT(bugprone-not-null-terminated-result)
        assert_int_equal(kind_of(bytes, sizeof bytes, true), FILE_KIND_FOREIGN);
        assert_int_not_equal(kind_of(bytes, rng_below(&r, sizeof bytes), true),
                             FILE_KIND_RECORDING);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(collapsed_stacks_need_more_than_their_shape),
        cmocka_unit_test(random_bytes_are_foreign_and_any_cut_is_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
