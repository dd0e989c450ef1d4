// The model of a known recording, and what holds of any: records are damaged under a good checksum.
#include "recording/layout.h"
#include "report/export/formats.h"
#include "report/html/html.h"
#include "report/load/load.h"
#include "report/model/diff.h"
#include "report/model/totals.h"
#include "report/output/format.h"
#include "report/text/formats.h"
#include "report/text/summary.h"
#include "util/command/file.h"

#include "random.h"
#include "recordings.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#define SAMPLE TESTS_DIR "/data/version1.cameo"

static const profile_options offline = {.lines = true, .offline = true};

static void the_sample_of_version_1_is_reported_whole(void **state)
{
    report_error error;
    profile *p = profile_load(SAMPLE, &offline, &error);
    assert_non_null(p);
#define CALLERS "host::run(int);App.Main(...);App.Größe(int)"
    expect_collapsed(p, RECORDING_EVENT_CPU, CALLERS ";[call stub] 20000000\n");
    expect_collapsed(p, RECORDING_EVENT_WALL, CALLERS ";[waiting] 30000000\n");
    expect_collapsed(p, RECORDING_EVENT_ALLOC, CALLERS ";System.String 4000\n");
    expect_collapsed(p, RECORDING_EVENT_LIVE, CALLERS ";System.String 700\n");
    expect_collapsed(p, RECORDING_EVENT_LOCK, CALLERS " 5000\n");
    expect_collapsed(p, RECORDING_EVENT_EXCEPTION, CALLERS ";System.String 6\n");

    const profile_sample *wait = p->events[RECORDING_EVENT_LOCK].samples;
    assert_true(p->frames[p->stacks[wait->stack].frame].inlined);
    assert_string_equal(p->threads[profile_thread_of(p, wait)].name, "worker");
    assert_int_equal(p->threads[wait->holder].tid, 42);
    assert_string_equal(p->mappings[0].build_id, "01020304");
    assert_int_equal(p->span_count, 2);
    assert_string_equal(p->spans[1].name, "App.Main(...)");
    assert_int_equal(p->events[RECORDING_EVENT_LIVE].snapshots[0].heap_size, 9000);
    assert_int_equal(p->losses[0].count, 5);
    assert_int_equal(p->note_count, 1);
    assert_int_equal(p->warning_count, 0);
    assert_int_equal(p->duration, 1000000000);
    assert_int_equal(p->cpu_time, 21000000);
    profile_free(p);
}

static void the_sample_with_lines_needs_no_other_file(void **state)
{
    report_error error;
    profile *p = profile_load(TESTS_DIR "/data/version1-lines.cameo",
                              &(profile_options){.offline = true, .lines = true}, &error);
    assert_non_null(p);
    profile_stack leaf = p->stacks[p->events[RECORDING_EVENT_CPU].samples->stack];
    profile_frame managed = p->frames[leaf.frame];
    profile_frame native = p->frames[p->stacks[leaf.parent].frame];
    assert_string_equal(managed.file, "/src/App.cs");
    assert_int_equal(managed.line, 12);
    assert_int_equal(p->documents[managed.document - 1].checksum_size, 32);
    assert_string_equal(native.file, "/src/host.c");
    assert_int_equal(native.line, 34);
    assert_int_equal(p->documents[native.document - 1].built, 1700000000);
    assert_int_equal(p->warning_count, 0);
    profile_free(p);
}

static void check_indexes(const profile *p)
{
    for (uint32_t i = 1; i < p->stack_count; i++) {
        assert_true(p->stacks[i].parent < i);
        assert_true(p->stacks[i].frame < p->frame_count);
        assert_true(profile_leaf(p, i) < p->function_count);
    }
    for (size_t i = 0; i < p->function_count; i++)
        for (size_t j = 0; j < i; j++)
            assert_string_not_equal(p->functions[i].name, p->functions[j].name);
}

static void check_totals(const profile *p, recording_event event)
{
    size_t count;
    uint64_t sum = 0;
    function_total *rows = totals_by_function(p, event, &count);
    for (size_t i = 0; i < count; i++)
        sum += rows[i].self;
    call_node *nodes = totals_as_tree(p, event, &count);
    assert_int_equal(sum, p->events[event].total);
    assert_int_equal(nodes[0].total, sum);
    free(nodes);
    free(rows);
}

static void any_records_make_a_sound_profile(void **state)
{
    byte_range sample = file_map(SAMPLE);
    FILE *nowhere = fopen("/dev/null", "w");
    uint8_t *copy = malloc(sample.size);
    uint8_t *chunk = copy + LAYOUT_HEADER_SIZE;
    uint8_t *payload = chunk + LAYOUT_CHUNK_HEADER_SIZE;
    size_t length = sample.size - (size_t)(payload - copy);
    rng r = {5};
    for (int round = 0; round < 4000; round++) {
        memcpy(copy, sample.data, sample.size);
        rng_damage(&r, payload, length);
        payload[rng_below(&r, length)] =
            (uint8_t)rng_below(&r, 4); // often an id, a parent or a count
        layout_put32(chunk + 8, layout_checksum(payload, length));
        layout_put32(chunk + 12, layout_checksum(chunk, 12));
        profile *p = profile_from_bytes((byte_range){copy, sample.size}, "damaged", &offline);
        check_indexes(p);
        report_options options = {
            .event = (recording_event)(1 + rng_below(&r, RECORDING_EVENT_COUNT - 1)),
            .function = "App"};
        check_totals(p, options.event);
        for (const report_format *format = report_formats; format->name; format++)
            if (p->events[options.event].recorded &&
                (recording_events[options.event].has_stacks || format->spans))
                format->write(nowhere, p, &options);
        report_write_lines(nowhere, p, &options);
        report_write_summary(nowhere, p, UINT32_MAX);
        profile_free(p);
    }
    free(copy);
    fclose(nowhere);
    file_unmap(sample);
}

// Its arrays are null pointers, to which not even zero may be added.
static void a_recording_with_no_records_is_reported_as_empty(void **state)
{
    static const uint8_t header[LAYOUT_HEADER_SIZE] = LAYOUT_MAGIC "\1";
    profile *p = profile_from_bytes((byte_range){header, sizeof header}, "empty", &offline);
    FILE *nowhere = fopen("/dev/null", "w");
    for (recording_event event = RECORDING_EVENT_CPU; event < RECORDING_EVENT_COUNT; event++) {
        for (const report_format *format = report_formats; format->name; format++)
            if (recording_events[event].has_stacks || format->spans)
                format->write(nowhere, p, &(report_options){.event = event});
        expect_collapsed(p, event, "");
    }
    diff d = diff_compare(p, p, RECORDING_EVENT_CPU, false);
    diff_write_top(nowhere, &d, 0);
    diff_write_collapsed(nowhere, &d, 0);
    diff_write_html(nowhere, &d, 0);
    assert_int_equal(d.row_count, 0);
    assert_null(diff_judge(&d, 5).worst);
    diff_free(&d);
    fclose(nowhere);
    profile_free(p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_of_version_1_is_reported_whole),
        cmocka_unit_test(the_sample_with_lines_needs_no_other_file),
        cmocka_unit_test(any_records_make_a_sound_profile),
        cmocka_unit_test(a_recording_with_no_records_is_reported_as_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
