// A command line, less everything that does not name the program.
#include "random.h"
#include "unit.h"
#include "util/command_line.h"

#include <stdio.h>
#include <string.h>

static char text[PROGRAM_TEXT_SIZE], again[PROGRAM_TEXT_SIZE];

#define DESCRIBE(file, arguments) program_describe(file, arguments, sizeof(arguments), text)

static void the_host_keeps_its_assembly_or_verb(void **state)
{
    assert_string_equal(DESCRIBE("shop", "a.dll\0key"), "shop");
    assert_string_equal(DESCRIBE("dotnet", "exec\0--depsfile\0key.dll\0a b.dll\0key"),
                        "dotnet \"a b.dll\"");
    assert_string_equal(program_name(text, again), "a b");
    assert_string_equal(DESCRIBE("dotnet", "publish\0-p:Key=a.dll"), "dotnet publish");
    assert_string_equal(DESCRIBE("dotnet", "key\0a.dll"), "dotnet");
    assert_string_equal(program_describe("dotnet", "a.dll.key", 5, text), "dotnet");
}

static void a_windows_line_is_understood(void **state)
{
    const char *line = "\"C:\\Program Files\\dotnet.exe\"  bin\\Shop.dll key";
    assert_string_equal(program_name(line, text), "Shop");
    assert_string_equal(program_file_name(line, text), "dotnet");
    assert_string_equal(program_skip_name(line), " key");
}

static void nothing_after_the_program_is_ever_kept(void **state)
{
    static const char *const programs[] = {"./shop", "dotnet Shop.dll", "dotnet \"/a b/Shop.dll\"",
                                           "/bin/dotnet /srv/Shop.exe", "dotnet test"};
    static const char *const parts[] = {" ", "\"", "/", "--", "key", ".dll", "exec", "dotnet", "="};
    rng r = {1};
    for (int i = 0; i < 20000; i++) {
        const char *program = programs[rng_below(&r, sizeof programs / sizeof *programs)];
        char line[256];
        int length = snprintf(line, sizeof line, "%s ", program);
        for (size_t n = rng_below(&r, 20); n > 0; n--)
            length += snprintf(line + length, sizeof line - (size_t)length, "%s",
                               parts[rng_below(&r, sizeof parts / sizeof *parts)]);
        assert_string_equal(program_describe_line(line, text), program);

        rng_damage(&r, line, (size_t)length);
        assert_in_range(program_skip_name(line) - line, 0, strlen(line));
        assert_true(strlen(program_describe_line(line, text)) <= strlen(line) + 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_keeps_its_assembly_or_verb),
        cmocka_unit_test(a_windows_line_is_understood),
        cmocka_unit_test(nothing_after_the_program_is_ever_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
