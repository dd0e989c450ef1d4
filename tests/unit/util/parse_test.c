// Names, numbers and times in the spellings that users bring from other tools.
#include "random.h"
#include "unit.h"
#include "util/duration.h"
#include "util/parse.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define SECOND UINT64_C(1000000000)
#define MEANS(text, name) parse_is_word(text, strlen(text), name)

typedef struct {
    const char *text;
    uint64_t value; // 0 if the text is to be refused
} example;

static void names_have_plurals_and_synonyms(void **state)
{
    assert_true(MEANS(" Exceptions\r\n", "exception") && MEANS("ASSEMBLIES", "assembly"));
    assert_true(MEANS("classes", "class") && MEANS("allocations", "alloc"));
    assert_false(MEANS("", "gc") || MEANS("allo", "alloc") || MEANS("allocation", "lock"));
}

static void frequencies_are_read_or_refused(void **state)
{
    static const example examples[] = {
        {"1k", 1000},    {"1KHZ", 1000},  {" 2.5 kHz\n", 2500}, {"99 Hz", 99}, {"1,000", 1000},
        {"1_000", 1000}, {"100.0", 100},  {"max", 10000},       {"1.000", 0},  {"1,5k", 0},
        {"99.5", 0},     {"1.0005k", 0},  {"11k", 0},           {"0,100", 0},  {"1MHz", 0},
        {"k", 0},        {"1 000 Hz", 0}, {"10ms", 0},          {"", 0}};
    for (const example *e = examples; e < examples + sizeof examples / sizeof *examples; e++) {
        uint64_t hertz = 0;
        assert_int_equal(parse_frequency(e->text, 10000, &hertz), e->value != 0);
        assert_int_equal(hertz, e->value);
    }
}

static void times_are_read_or_refused(void **state)
{
    static const example examples[] = {{"00:00:02", 2 * SECOND},
                                       {"1:02:03.5", 3723 * SECOND + SECOND / 2},
                                       {"01:00:00:30", 86430 * SECOND},
                                       {"1.00:00:30", 86430 * SECOND},
                                       {" 2 Minutes\r", 120 * SECOND},
                                       {"1h 30mins", 5400 * SECOND},
                                       {"5ms", SECOND / 200},
                                       {"5\xc2\xb5s", 5000},
                                       {"00:30", 0},
                                       {"0:0:5m", 0},
                                       {"1:2:3:4:5", 0},
                                       {"1 30", 0},
                                       {"9999999999:00:00", 0}};
    for (const example *e = examples; e < examples + sizeof examples / sizeof *examples; e++) {
        uint64_t ns = 0;
        assert_int_equal(duration_parse(e->text, &ns), e->value != 0);
        assert_int_equal(ns, e->value);
    }
}

static void any_value_written_out_is_read_back(void **state)
{
    rng r = {1};
    for (int i = 0; i < 5000; i++) {
        uint64_t n = 1000 + rng_below(&r, 999000), read = 0;
        char text[64];
        snprintf(text, sizeof text, i % 2 ? "%" PRIu64 ",%03" PRIu64 : "%" PRIu64 ".%03" PRIu64 "k",
                 n / 1000, n % 1000);
        assert_true(parse_number(text, NULL, &read));
        assert_int_equal(read, n);
        rng_damage(&r, text, strlen(text));
        assert_true(!parse_frequency(text, 10000, &read) || read - 1 < 10000);

        snprintf(text, sizeof text, "%" PRIu64 ":%02" PRIu64 ":%02" PRIu64, n / 3600, n / 60 % 60,
                 n % 60);
        assert_true(duration_parse(text, &read));
        assert_int_equal(read, n * SECOND);
        rng_damage(&r, text, strlen(text));
        assert_true(!duration_parse(text, &read) || read <= INT64_MAX);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_have_plurals_and_synonyms),
        cmocka_unit_test(frequencies_are_read_or_refused),
        cmocka_unit_test(times_are_read_or_refused),
        cmocka_unit_test(any_value_written_out_is_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
