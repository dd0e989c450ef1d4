#include "agent/sources/options.h"

#include "random.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

static agent_options options;
static agent_error error;

// From a block of the exact size, so that a sanitizer sees any read past it.
static bool read_data(const char *data, size_t size)
{
    char *copy = memcpy(malloc(size + !size), data, size);
    bool ok = agent_options_read(&(agent_settings){true, copy, size}, &options, &error);
    free(copy);
    return ok;
}

#define READ(text) read_data(text, sizeof(text))

static void after_an_attach_the_environment_is_not_consulted(void **state)
{
    setenv("CAMEO_FREQUENCY", "5", 1);
    assert_true(READ("CAMEO_CLOCK=\0CAMEO_FREQUENCY_X=7"));
    assert_int_equal(options.events, 1 << RECORDING_EVENT_CPU);
    assert_int_equal(options.frequency, 99);
    assert_int_equal(options.clock, AGENT_CLOCK_AUTO);
    assert_int_equal(options.duration_ns, 0);

    assert_true(agent_options_read(&(agent_settings){0}, &options, &error));
    assert_int_equal(options.frequency, 5);
}

static void case_and_blanks_do_not_matter(void **state)
{
    assert_true(READ("CAMEO_EVENTS=GC , alloc,gc\r\0CAMEO_CLOCK= Timer\n\0"
                     "CAMEO_FREQUENCY= 10000 \0CAMEO_DURATION= 1m30S\r"));
    assert_int_equal(options.events, 1 << RECORDING_EVENT_GC | 1 << RECORDING_EVENT_ALLOC);
    assert_int_equal(options.clock, AGENT_CLOCK_TIMER);
    assert_int_equal(options.frequency, 10000);
    assert_int_equal(options.duration_ns, 90000000000);
}

static void the_commands_spellings_work_here_too(void **state)
{
    assert_true(
        READ("CAMEO_EVENTS=All exceptions,\0CAMEO_FREQUENCY=1kHz\0CAMEO_DURATION=00:01:30"));
    assert_int_equal(options.events,
                     (1 << RECORDING_EVENT_COUNT) - 2 - (1 << RECORDING_EVENT_HEAP));
    assert_int_equal(options.events & ~options.optional_events, 1 << RECORDING_EVENT_EXCEPTION);
    assert_int_equal(options.frequency, 1000);
    assert_int_equal(options.duration_ns, 90000000000);
}

static void requests_bring_the_events_that_explain_them(void **state)
{
    assert_true(READ("CAMEO_EVENTS=request,wall"));
    assert_string_equal(recording_list_events(options.events, ", ").text,
                        "cpu, wall, alloc, gc, request, await");
    assert_string_equal(recording_list_events(options.optional_events, ", ").text,
                        "cpu, alloc, gc, await");
}

static void a_bad_value_is_named_with_its_fix(void **state)
{
    static const char *const bad[] = {
        "CAMEO_EVENTS=cp",       "CAMEO_EVENTS=,",
        "CAMEO_EVENTS=cpu heat", "CAMEO_CLOCK=time",
        "CAMEO_FREQUENCY=0",     "CAMEO_FREQUENCY=10001",
        "CAMEO_FREQUENCY=-99",   "CAMEO_FREQUENCY=99.5",
        "CAMEO_DURATION=0s",     "CAMEO_DURATION=99999999999999999999999",
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_false(read_data(bad[i], strlen(bad[i]) + 1));
        assert_memory_equal(error.text, bad[i], strcspn(bad[i], "="));
        assert_non_null(strchr(error.text, '\n'));
    }
}

static void damaged_client_data_is_refused_or_within_bounds(void **state)
{
    rng r = {1};
    for (int i = 0; i < 50000; i++) {
        char data[] = "CAMEO_EVENTS=cpu,lock\0CAMEO_CLOCK=perf\0CAMEO_FREQUENCY=999";
        rng_damage(&r, data, sizeof data);
        if (!read_data(data, sizeof data - rng_below(&r, 2) * rng_below(&r, sizeof data)))
            continue;
        assert_in_range(options.events, 2, (1 << RECORDING_EVENT_COUNT) - 2);
        assert_in_range(options.frequency, 1, AGENT_MAX_FREQUENCY);
        assert_in_range(options.clock, AGENT_CLOCK_AUTO, AGENT_CLOCK_TIMER);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_an_attach_the_environment_is_not_consulted),
        cmocka_unit_test(case_and_blanks_do_not_matter),
        cmocka_unit_test(the_commands_spellings_work_here_too),
        cmocka_unit_test(requests_bring_the_events_that_explain_them),
        cmocka_unit_test(a_bad_value_is_named_with_its_fix),
        cmocka_unit_test(damaged_client_data_is_refused_or_within_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
