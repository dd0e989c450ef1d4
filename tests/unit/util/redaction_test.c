// Arguments are found in text, however they are escaped or cut.
#include "random.h"
#include "unit.h"
#include "util/redaction.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST = 200
};

static const char *redact(const char *line, redaction_subject subject, const char *text)
{
    static char out[REDACTION_SIZE(LONGEST)];
    bool is_hidden[LONGEST] = {0};
    redaction_mark(line, subject, text, is_hidden);
    assert_true(strlen(redaction_write(text, is_hidden, out)) < REDACTION_SIZE(strlen(text)));
    return out;
}

static void escapes_hide_nothing(void **state)
{
    assert_string_equal(
        redact("app --token=ab/cd+ef==", REDACTION_MESSAGE, "?--token%3Dab%2Fcd%2bef%3D%3D"),
        "?[argument]");
    assert_string_equal(redact("app key", REDACTION_MESSAGE, "a%3Dkey monkey"),
                        "a%3D[argument] monkey");
    assert_string_equal(redact("app a%2Fb", REDACTION_MESSAGE, "a/b a%252Fb a%2Fb"),
                        "[argument] [argument] [argument]");
}

static void thread_names_keep_usual_words_and_no_cut_argument(void **state)
{
    const char *line = "app Server=x Worker hunter2hunter2";
    assert_string_equal(redact(line, REDACTION_THREAD_NAME, ".NET TP Worker"), ".NET TP Worker");
    assert_string_equal(redact(line, REDACTION_THREAD_NAME, "Server GC"), "Server GC");
    assert_string_equal(redact(line, REDACTION_THREAD_NAME, "login of hunter"),
                        "login of [argument]");
}

static void any_mix_of_escapes_is_found(void **state)
{
    rng r = {1};
    for (int i = 0; i < 5000; i++) {
        char line[32] = "app ", text[LONGEST], *end = text;
        for (size_t n = 0, count = 3 + rng_below(&r, 20); n < count; n++) {
            char c = line[4 + n] = "aZ7/+=&\xc3"[rng_below(&r, 8)];
            size_t how = rng_below(&r, 3);
            end += snprintf(end, 7, how == 0 ? "%c" : how == 1 ? "%%%02X" : "\\u%04x", c & 0xFF);
        }
        assert_string_equal(redact(line, REDACTION_MESSAGE, text), "[argument]");
        rng_damage(&r, text, strlen(text));
        rng_damage(&r, line, strlen(line));
        redact(line, REDACTION_THREAD_NAME, text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(escapes_hide_nothing),
        cmocka_unit_test(thread_names_keep_usual_words_and_no_cut_argument),
        cmocka_unit_test(any_mix_of_escapes_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
