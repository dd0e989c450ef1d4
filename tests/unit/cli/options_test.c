// Command lines, and which of them mean the SDK itself.
#include "cli/base/options.h"
#include "cli/load/sdk.h"
#include "random.h"
#include "unit.h"

#include <string.h>

#define WORDS(...) ((char *[]){__VA_ARGS__, NULL})

static const cli_command command = {
    .name = "try",
    .usage = "",
    .options = (const cli_option[]){{"output", 'o', "FILE", ""}, {"json", 0, NULL, ""}, {0}},
    .operands = {"LIB"},
    .takes_program = true,
};

static cli_args args;

static void every_spelling_of_a_value_is_taken(void **state)
{
    (void)state;
    assert_true(cli_parse_args(
        &command, WORDS("-o", "0", "-o1", "lib", "-o=2", "--output", "3", "--output=4"), &args));
    for (size_t i = 0; i < 5; i++)
        assert_int_equal(*cli_value_at(&args, "output", i), '0' + i);
    assert_null(cli_value_at(&args, "output", 5));
    assert_string_equal(cli_value(&args, "output"), "4");
    assert_string_equal(args.operands[0], "lib");
    assert_false(cli_flag(&args, "json"));
    assert_null(args.program);
}

static void the_programs_arguments_are_not_parsed(void **state)
{
    (void)state;
    assert_true(cli_parse_args(&command, WORDS("lib", "--", "app", "--help", "--"), &args));
    assert_string_equal(args.program[2], "--");
    assert_false(args.wants_help);
    assert_true(cli_parse_args(&command, WORDS("lib", "app", "--json"), &args));
    assert_string_equal(args.program[1], "--json");
    assert_false(cli_flag(&args, "json"));
}

static void mistakes_are_refused(void **state)
{
    (void)state;
    assert_false(cli_parse_args(&command, WORDS("--", "app", "x"), &args));
    assert_false(cli_parse_args(&command, WORDS("lib", "--out", "x"), &args));
    assert_false(cli_parse_args(&command, WORDS("lib", "-o", "--", "app"), &args));
    assert_false(cli_parse_args(&command, WORDS("lib", "--json=1"), &args));
}

static void whatever_is_accepted_is_complete(void **state)
{
    (void)state;
    static char *const pieces[] = {
        "-", "--", "-o", "-ox", "--output=", "--json", "", "a", "b", "--="};
    rng r = {3};
    for (int i = 0; i < 300; i++) {
        char *words[7] = {0};
        for (size_t n = rng_below(&r, 7); n-- > 0;)
            words[n] = pieces[rng_below(&r, sizeof pieces / sizeof *pieces)];
        if (!cli_parse_args(&command, words, &args))
            continue;
        assert_non_null(args.operands[0]);
        assert_true(!args.program || args.program[0]);
        assert_int_equal(cli_flag(&args, "output"), cli_value(&args, "output") != NULL);
    }
}

static void the_sdk_is_profiled_only_when_it_is_the_target(void **state)
{
    (void)state;
    assert_true(cli_sdk_is_incidental(WORDS("dotnet", "run"), NULL));
    assert_true(cli_sdk_is_incidental(WORDS("nice", "/opt/dotnet", "-d", "test"), NULL));
    assert_true(cli_sdk_is_incidental(WORDS("dotnet", "app.cs"), NULL));
    assert_true(cli_sdk_is_incidental(WORDS("make", "check"), "/usr/bin/make"));
    assert_false(cli_sdk_is_incidental(WORDS("dotnet", "build"), NULL));
    assert_false(cli_sdk_is_incidental(WORDS("dotnet", "exec", "csc.dll", "run"), NULL));
    assert_false(cli_sdk_is_incidental(WORDS("csc"), "/opt/sdk/10.0.100/Roslyn/bincore/csc"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_value_is_taken),
        cmocka_unit_test(the_programs_arguments_are_not_parsed),
        cmocka_unit_test(mistakes_are_refused),
        cmocka_unit_test(whatever_is_accepted_is_complete),
        cmocka_unit_test(the_sdk_is_profiled_only_when_it_is_the_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
