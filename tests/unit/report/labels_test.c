// A sample's labels, from the recording to the filters and the exports.
#include "report/load/load.h"
#include "report/load/segment_merge.h"
#include "report/output/format.h"

#include "recordings.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

static byte_range close_and_read(recording_writer *writer, int fd)
{
    assert_int_equal(recording_writer_close(writer), 0);
    return read_and_close(fd);
}

// Each value is a bit of its own, so a total says which samples were kept.
static byte_range write_samples(void)
{
    static const struct {
        uint32_t tid;
        const char *labels;
    } samples[] = {
        {7, NULL}, {7, "color=red\n"}, {8, "color=red\nsize=7\n"}, {8, "color=blue\x1b\n"}};
    int fd = memfd_create("labels", 0);
    recording_writer *w = recording_writer_open(fd);
    recording_write(w, &(recording_thread){8, "worker"});
    for (unsigned i = 0; i < sizeof samples / sizeof *samples; i++)
        recording_write(
            w, &(recording_sample){RECORDING_EVENT_ALLOC, .tid = samples[i].tid, .value = 1u << i,
                                   .labels = recording_intern_string(w, samples[i].labels)});
    return close_and_read(w, fd);
}

static profile *load(byte_range recording, profile_filter filter)
{
    profile *p = profile_from_bytes(recording, "", &(profile_options){.filter = filter});
    free((void *)recording.data);
    return p;
}

static uint64_t total(byte_range recording, profile_filter filter)
{
    profile *p = load(recording, filter);
    uint64_t sum = p->events[RECORDING_EVENT_ALLOC].total;
    profile_free(p);
    return sum;
}

static profile_filter by(const char *key, const char *wanted)
{
    return (profile_filter){.labels = {{key, wanted}}, .label_count = 1};
}

static void a_filter_keeps_the_samples_whose_labels_match(void **state)
{
    assert_int_equal(total(write_samples(), by("thread", "7")), 1 + 2);
    assert_int_equal(total(write_samples(), by("thread", "WORK")), 4 + 8);
    assert_int_equal(total(write_samples(), by("color", "red")), 2 + 4);
    assert_int_equal(total(write_samples(), by("color", "*")), 2 + 4 + 8);
    assert_int_equal(total(write_samples(), by("size", "7")), 4);
    assert_int_equal(total(write_samples(), by("shape", "*")), 0);
    profile_filter both = {.labels = {{"color", "red"}, {"thread", "8"}}, .label_count = 2};
    assert_int_equal(total(write_samples(), both), 4);
}

static void threads_share_the_labels_of_one_string(void **state)
{
    int fd = memfd_create("shared", 0);
    recording_writer *w = recording_writer_open(fd);
    uint32_t labels = recording_intern_string(w, "color=red\nsize=7\n");
    for (uint32_t tid = 1; tid <= 100; tid++)
        recording_write(w, &(recording_sample){RECORDING_EVENT_ALLOC, .tid = tid, .value = tid,
                                               .labels = labels});
    profile_filter both = {.labels = {{"size", "7"}, {"thread", "42"}}, .label_count = 2};
    profile *p = load(close_and_read(w, fd), both);
    assert_int_equal(p->other_label_count, 2);
    assert_int_equal(p->events[RECORDING_EVENT_ALLOC].total, 42);
    profile_free(p);
}

static void a_merged_segment_keeps_its_labels(void **state)
{
    int fd = memfd_create("merged", 0);
    recording_writer *out = recording_writer_open(fd);
    segment_merger *merger = segment_merger_new();
    byte_range segment = write_samples();
    segment_merger_add(merger, segment, out);
    assert_int_equal(total(close_and_read(out, fd), by("color", "red")), 2 + 4);
    segment_merger_free(merger);
    free((void *)segment.data);
}

/// Whether the report, unzipped if it is zipped, holds `wanted`.
static bool shows(const char *format, const char *wanted)
{
    profile *p = load(write_samples(), (profile_filter){0});
    FILE *out = tmpfile();
    report_format_named(format)->write(out, p, &(report_options){.event = RECORDING_EVENT_ALLOC});
    assert_int_equal(fflush(out), 0);
    assert_int_equal(lseek(fileno(out), 0, SEEK_SET), 0);
    char text[8192];
    gzFile in = gzdopen(dup(fileno(out)), "r");
    int size = gzread(in, text, sizeof text);
    gzclose(in);
    fclose(out);
    profile_free(p);
    return memmem(text, (size_t)size, wanted, strlen(wanted)) != NULL;
}

static void exports_carry_the_labels_as_safe_text(void **state)
{
    // In pprof's table, a string follows its length.
    assert_true(shows("pprof", "\011thread_id") && shows("pprof", "\006worker"));
    assert_true(shows("pprof", "\005color") && shows("pprof", "\010blue\\x1b"));
    assert_true(shows("timeline", "\"color\":\"red\",\"size\":\"7\""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_filter_keeps_the_samples_whose_labels_match),
        cmocka_unit_test(threads_share_the_labels_of_one_string),
        cmocka_unit_test(a_merged_segment_keeps_its_labels),
        cmocka_unit_test(exports_carry_the_labels_as_safe_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
