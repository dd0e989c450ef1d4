// Each row of the table of events has what its readers need.
#include "recording/events.h"

#include "unit.h"

#include <string.h>

static void every_row_is_complete(void **state)
{
    RECORDING_FOR_EACH_EVENT (event) {
        const recording_event_info *info = &recording_events[event];
        assert_true(info->name && *info->name);
        for (recording_event other = 0; other < event; other++)
            assert_string_not_equal(info->name, recording_events[other].name);
        assert_int_equal(info->has_stacks, info->counted && info->title && info->pprof.value);
        assert_int_equal(info->pyroscope_name != NULL, info->pyroscope.value != NULL);
    }
}

static void a_set_is_listed_in_order(void **state)
{
    const uint32_t cpu = 1u << RECORDING_EVENT_CPU, gc = 1u << RECORDING_EVENT_GC;
    assert_string_equal(recording_list_events(0, " or ").text, "");
    assert_string_equal(recording_list_events(gc, " or ").text, "gc");
    assert_string_equal(recording_list_events(gc | cpu | 1u << RECORDING_EVENT_LOCK, " or ").text,
                        "cpu, lock or gc");
    recording_event_list all = recording_list_events(RECORDING_ALL_EVENTS, " and ");
    assert_string_equal(strrchr(all.text, ' ') + 1,
                        recording_event_name(RECORDING_EVENT_COUNT - 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_is_complete),
        cmocka_unit_test(a_set_is_listed_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
