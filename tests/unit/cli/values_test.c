// Times, numbers, GUIDs and lists, as users type them.
#include "cli/base/values.h"
#include "random.h"
#include "unit.h"
#include "util/duration.h"

#include <cameo.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define SECOND UINT64_C(1000000000)

static void times_are_read(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        uint64_t ns;
    } cases[] = {{"500ms", SECOND / 2},
                 {"30s", 30 * SECOND},
                 {"2m", 120 * SECOND},
                 {"1.5s", SECOND * 3 / 2},
                 {".25", SECOND / 4},
                 {"1h30m", 5400 * SECOND},
                 {"7D", 604800 * SECOND},
                 {"10 s", 10 * SECOND},
                 {"2min", 120 * SECOND},
                 {"45", 45 * SECOND},
                 {"0", 0},
                 {"0.000000001999999999999s", 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint64_t ns = 1234;
        assert_true(duration_parse(cases[i].text, &ns));
        assert_int_equal(ns, cases[i].ns);
    }
}

static void ambiguous_times_are_refused(void **state)
{
    (void)state;
    static const char *const cases[] = {"",    "s",   "-1s",     "1,5s",
                                        "1.s", "1e3", "1m30",    "1:30",
                                        "5x",  ".",   "999999d", "18446744073709551616ns"};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_false(duration_parse(cases[i], &(uint64_t){0}));
}

static void any_time_written_out_is_read_back(void **state)
{
    (void)state;
    rng r = {1};
    for (int i = 0; i < 5000; i++) {
        uint64_t ns = rng_next(&r) >> (1 + rng_below(&r, 63)), read = 0;
        char text[64];
        snprintf(text, sizeof text, "%" PRIu64 "m%" PRIu64 ".%09" PRIu64 "s", ns / SECOND / 60,
                 ns / SECOND % 60, ns % SECOND);
        assert_true(duration_parse(text, &read));
        assert_int_equal(read, ns);
        rng_damage(&r, text, strlen(text));
        assert_true(!duration_parse(text, &read) || read <= INT64_MAX);
    }
}

static void numbers_keep_to_their_range(void **state)
{
    (void)state;
    uint64_t number = 0;
    assert_true(cli_parse_number("18446744073709551615", 0, UINT64_MAX, &number));
    assert_int_equal(number, UINT64_MAX);
    assert_false(cli_parse_number("18446744073709551616", 0, UINT64_MAX, &number));
    static const char *const outside[] = {"", "0", "11", "-1", "+1", "1.0", "0x1"};
    for (size_t i = 0; i < sizeof outside / sizeof *outside; i++)
        assert_false(cli_parse_number(outside[i], 1, 10, &number));
}

static void any_guid_is_read_back(void **state)
{
    (void)state;
    rng r = {2};
    for (int i = 0; i < 2000; i++) {
        cameo_guid guid;
        rng_fill(&r, &guid, sizeof guid);
        char bare[CAMEO_GUID_TEXT_SIZE];
        cli_guid read, again;
        assert_true(cli_parse_guid(cameo_guid_format(&guid, bare), &read));
        assert_memory_equal(read.bytes, &guid, sizeof guid);
        assert_true(cli_parse_guid(read.text, &again));
        assert_string_equal(again.text, read.text);
        read.text[rng_below(&r, strlen(read.text))] = '\0';
        assert_false(cli_parse_guid(read.text, &again));
    }
}

static bool read_list(const char *text, const char *const *names, uint32_t *set)
{
    cli_args args = {.given_count = 1, .given = {{&(cli_option){.name = "events"}, text}}};
    return cli_read_event_lists(&args, names, set);
}

static void lists_take_commas_spaces_and_either_case(void **state)
{
    (void)state;
    static const char *const names[] = {"gc", "jit", "class", NULL};
    uint32_t set = 0;
    assert_true(read_list("Class, GC,", names, &set));
    assert_int_equal(set, 5);
    assert_false(read_list("gc,ji", names, &set));
    assert_false(read_list(",", names, &set));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_are_read),
        cmocka_unit_test(ambiguous_times_are_refused),
        cmocka_unit_test(any_time_written_out_is_read_back),
        cmocka_unit_test(numbers_keep_to_their_range),
        cmocka_unit_test(any_guid_is_read_back),
        cmocka_unit_test(lists_take_commas_spaces_and_either_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
