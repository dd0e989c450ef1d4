// Building and comparing strings.
#include "unit.h"
#include "util/command/str.h"

#include <stdlib.h>

static void assert_built(char *text, const char *expected)
{
    assert_string_equal(text, expected);
    free(text);
}

static void a_prefix_stops_at_its_length_or_the_end(void **state)
{
    assert_built(str_prefix((const char[]){'a', 'b'}, 2), "ab");
    assert_built(str_prefix("ab", 9), "ab");
    assert_built(str_prefix("ab", 0), "");
}

static void only_the_ends_are_trimmed(void **state)
{
    assert_built(str_trim(" \ta b\r\n"), "a b");
    assert_built(str_trim(" \n"), "");
}

static void separators_go_between_items(void **state)
{
    char *list = NULL;
    str_join(&list, ", ", "");
    str_join(&list, ", ", "%s");
    assert_built(list, ", %s");
}

static void a_suffix_may_be_longer_than_the_text(void **state)
{
    assert_true(str_ends_with(".dll", ".dll"));
    assert_false(str_ends_with("ll", ".dll"));
    assert_false(str_starts_with("a", "ab"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prefix_stops_at_its_length_or_the_end),
        cmocka_unit_test(only_the_ends_are_trimmed),
        cmocka_unit_test(separators_go_between_items),
        cmocka_unit_test(a_suffix_may_be_longer_than_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
