// Segments as the agent writes them: each comes out whole, and what is not carried is forgotten.
#include "recording/layout.h"
#include "report/load/load.h"
#include "report/load/segment_merge.h"
#include "report/output/format.h"

#include "random.h"
#include "recordings.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    SEGMENT_NS = 1000,
    MAIN = 1, // the code that every segment carries
    NEW_EACH_SEGMENT = 50,
};

typedef struct {
    recording_writer *writer;
    int fd;
    uint32_t segment, last_id, held_stack, held_string;
} agent;

static uint32_t define(agent *a, const char *name, uint32_t module)
{
    uint32_t id = ++a->last_id;
    recording_write(a->writer, &(recording_method){id, module, .name = name});
    recording_write(a->writer, &(recording_code){.id = id, .method = id});
    return id;
}

static uint32_t called_by_main(agent *a, const char *name)
{
    recording_frame frames[] = {{define(a, name, 0), 0}, {MAIN, 0}};
    return recording_intern_stack(a->writer, frames, 2);
}

// Main has a module and an inlined call. Alloc is code that is freed at once, but an object that it
// made lives on.
static agent start_agent(void)
{
    agent a = {.fd = memfd_create("segment", 0)};
    a.writer = recording_writer_open(a.fd);
    recording_write(a.writer, &(recording_note){.text = "said once"});
    recording_write(a.writer, &(recording_source){.event = RECORDING_EVENT_LOCK});
    recording_module module = {1, "app.dll", .mvid = {(const uint8_t *)"\1\2", 2}};
    recording_write(a.writer, &module);
    define(&a, "Main()", module.id);
    recording_inlinee inlinee = {.method = define(&a, "Inlined()", 0)};
    recording_write(a.writer,
                    &(recording_il_map){MAIN, &inlinee, 1, &(recording_position){.inlinee = 1}, 1});
    a.held_stack = called_by_main(&a, "Alloc()");
    a.held_string = recording_intern_string(a.writer, "Node");
    return a;
}

static byte_range write_segment(agent *a)
{
    recording_writer *w = a->writer;
    uint64_t time = (uint64_t)++a->segment * SEGMENT_NS;
    recording_write(w, &(recording_process){.pid = 1});
    char name[32];
    snprintf(name, sizeof name, "Segment%u()", a->segment);
    for (int i = 0; i < NEW_EACH_SEGMENT; i++)
        recording_write(w, &(recording_sample){RECORDING_EVENT_CPU, time - 1, .value = 1,
                                               .stack = called_by_main(a, name)});
    recording_write(w, &(recording_sample){RECORDING_EVENT_LIVE, time, .value = 24,
                                           .stack = a->held_stack, .leaf = a->held_string});
    recording_write(w, &(recording_snapshot){.time = time});
    recording_write(w, &(recording_request){.id = time,
                                            .start = 10,
                                            .duration = time - 20,
                                            .route = recording_intern_string(w, "GET /slow")});
    recording_write(w, &(recording_progress){time, time / 2});

    int whole = a->fd;
    a->fd = memfd_create("segment", 0);
    assert_int_equal(recording_writer_next_segment(w, a->fd), 0);
    recording_carry_id(w, RECORDING_CODE, MAIN);
    a->held_stack = recording_carry_stack(w, a->held_stack);
    return read_and_close(whole);
}

static void stop_agent(agent *a)
{
    recording_writer_close(a->writer);
    close(a->fd);
}

static profile *merge(segment_merger *s, byte_range segment)
{
    int fd = memfd_create("whole", 0);
    recording_writer *out = recording_writer_open(fd);
    segment_merger_add(s, segment, out);
    assert_int_equal(recording_writer_close(out), 0);
    byte_range whole = read_and_close(fd);
    profile *p = profile_from_bytes(whole, "", &(profile_options){.offline = true});
    free((void *)whole.data);
    free((void *)segment.data);
    assert_int_equal(p->warning_count, 0);
    return p;
}

static void every_segment_is_whole_and_memory_stays_level(void **state)
{
    agent a = start_agent();
    segment_merger *s = segment_merger_new();
    while (a.segment < 300) {
        profile *p = merge(s, write_segment(&a));
        char wanted[64];
        snprintf(wanted, sizeof wanted, "Main();Inlined();Segment%u() %d\n", a.segment,
                 NEW_EACH_SEGMENT);
        expect_collapsed(p, RECORDING_EVENT_CPU, wanted);
        expect_collapsed(p, RECORDING_EVENT_LIVE, "Main();Inlined();Alloc();Node 24\n");
        assert_int_equal(p->requests.count, 1);
        assert_string_equal(p->requests.items[0].route, "GET /slow");
        assert_int_equal(p->requests.items[0].duration, a.segment * SEGMENT_NS - 20);
        assert_int_equal(p->events[RECORDING_EVENT_REQUEST].samples[0].time, SEGMENT_NS - 10);
        assert_string_equal(p->mappings[0].build_id, "0102");
        assert_int_equal(p->duration, SEGMENT_NS);
        assert_int_equal(p->cpu_time, SEGMENT_NS / 2);
        assert_int_equal(p->events[RECORDING_EVENT_CPU].samples[0].time, SEGMENT_NS - 1);
        assert_true(p->events[RECORDING_EVENT_LOCK].recorded);
        assert_int_equal(p->note_count, 1);
        assert_in_range(segment_merger_size(s), 0, 1500); // of 45,000 that it has seen by the end
        profile_free(p);
    }
    segment_merger_free(s);
    stop_agent(&a);
}

static void a_segment_that_is_not_written_out_still_counts(void **state)
{
    agent a = start_agent();
    segment_merger *s = segment_merger_new();
    byte_range first = write_segment(&a);
    assert_true(segment_merger_add(s, first, NULL));
    free((void *)first.data);
    profile *p = merge(s, write_segment(&a));
    expect_collapsed(p, RECORDING_EVENT_LIVE, "Main();Inlined();Alloc();Node 24\n");
    assert_int_equal(p->duration, SEGMENT_NS);
    profile_free(p);
    segment_merger_free(s);
    stop_agent(&a);
}

// Each segment here is one chunk. Its checksums are corrected, so that the damage reaches the
// segment_merger.
static void damage(rng *r, byte_range segment)
{
    uint8_t *chunk = (uint8_t *)segment.data + LAYOUT_HEADER_SIZE;
    uint8_t *payload = chunk + LAYOUT_CHUNK_HEADER_SIZE;
    size_t size = bytes_load32(chunk + 4);
    for (int i = 0; i < 4; i++)
        rng_damage(r, payload, i % 2 ? size : 32); // the carry records come first
    layout_put32(chunk + 8, layout_checksum(payload, size));
    layout_put32(chunk + 12, layout_checksum(chunk, 12));
}

static void damaged_segments_give_sound_recordings(void **state)
{
    rng r = {1};
    for (int round = 0; round < 20; round++) {
        agent a = start_agent();
        segment_merger *s = segment_merger_new();
        while (a.segment < 20) {
            byte_range segment = write_segment(&a);
            if (rng_below(&r, 3))
                damage(&r, segment);
            profile_free(merge(s, segment));
        }
        segment_merger_free(s);
        stop_agent(&a);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_segment_is_whole_and_memory_stays_level),
        cmocka_unit_test(a_segment_that_is_not_written_out_still_counts),
        cmocka_unit_test(damaged_segments_give_sound_recordings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
