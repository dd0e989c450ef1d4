// The patterns of --include and --exclude, against libc's fnmatch.
#include "random.h"
#include "unit.h"
#include "util/pattern.h"

#include <fnmatch.h>
#include <stdio.h>

static void any_line_may_match(void **state)
{
    (void)state;
    assert_true(pattern_matches("Other\nshop.*add(byte[])", "My.Shop.Cart.Add(byte[])"));
    assert_false(pattern_matches("Other\nadd*shop", "My.Shop.Cart.Add(byte[])"));
}

static void random_text(rng *r, char text[8], const char *letters)
{
    size_t length = rng_below(r, 8);
    for (text[length] = '\0'; length-- > 0;)
        text[length] = letters[rng_below(r, 4)];
}

static void it_agrees_with_fnmatch(void **state)
{
    (void)state;
    rng r = {7};
    for (int i = 0; i < 50000; i++) {
        char pattern[8], name[8], glob[16];
        random_text(&r, pattern, "aAb*");
        random_text(&r, name, "abB.");
        snprintf(glob, sizeof glob, "*%s*", pattern);
        assert_int_equal(pattern_matches(pattern, name), !fnmatch(glob, name, FNM_CASEFOLD));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_line_may_match),
        cmocka_unit_test(it_agrees_with_fnmatch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
