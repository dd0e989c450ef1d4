// The trace's ring: nothing is lost uncounted, and a damaged one is read within bounds.
#include "ipc/trace_ring.h"
#include "random.h"
#include "unit.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

static trace_ring writer, reader;
static trace_texts room;
static char long_text[2 * TRACE_MAX_TEXT];

static int set_up(void **state)
{
    (void)state;
    memset(long_text, 'x', sizeof long_text - 1);
    int fd = trace_ring_create();
    bool ok = trace_ring_map(&writer, fd) && trace_ring_map(&reader, fd) && ftruncate(fd, 0) != 0;
    close(fd);
    return !ok;
}

static int tear_down(void **state)
{
    (void)state;
    trace_ring_unmap(&writer);
    trace_ring_unmap(&reader);
    return 0;
}

static const char *text_of_size(size_t size)
{
    return long_text + sizeof long_text - 1 - size;
}

static void each_event_is_read_in_order_or_counted(void **state)
{
    (void)state;
    rng r = {5};
    uint64_t written = 0, read = 0;
    for (int round = 0; round < 20; round++) {
        for (size_t n = rng_below(&r, 800); n > 0; n--, written++)
            trace_ring_write(&writer, &(trace_event){.facts.time_ns = written,
                                                     .name = text_of_size(written * 7919 % 30000)});
        trace_event event;
        for (size_t n = round == 19 ? SIZE_MAX : rng_below(&r, 600); n > 0; n--, read++) {
            if (trace_ring_read(&reader, &event, &room) != TRACE_RING_EVENT)
                break;
            assert_int_equal(event.facts.time_ns, read + event.facts.dropped_so_far);
            assert_string_equal(event.name, text_of_size(event.facts.time_ns * 7919 % 30000));
            assert_string_equal(event.message, "");
        }
    }
    assert_true(trace_ring_dropped(&reader) > 0);
    assert_int_equal(read + trace_ring_dropped(&reader), written);
}

enum {
    RACING_EVENTS = 3000 // enough to go round the ring three times
};

static void *write_events(void *ring)
{
    for (uint64_t i = 0; i < RACING_EVENTS; i++) {
        trace_ring_write(ring, &(trace_event){.facts.time_ns = i, .name = text_of_size(i * 7)});
        sched_yield();
    }
    trace_ring_close(ring);
    return NULL;
}

static void a_reader_beside_a_writer_sees_whole_events(void **state)
{
    // Through one mapping, since ThreadSanitizer goes by address.
    trace_ring beside = writer;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, write_events, &writer), 0);
    uint64_t read = 0;
    for (bool is_last = false; !is_last; sched_yield()) {
        is_last = trace_ring_is_closed(&beside);
        for (trace_event event; trace_ring_read(&beside, &event, &room) == TRACE_RING_EVENT;
             read++) {
            assert_int_equal(event.facts.time_ns, read + event.facts.dropped_so_far);
            assert_int_equal(strlen(event.name), event.facts.time_ns * 7);
        }
    }
    pthread_join(thread, NULL);
    assert_int_equal(read + trace_ring_dropped(&beside), RACING_EVENTS);
}

static void a_long_text_is_cut_between_characters(void **state)
{
    (void)state;
    memcpy(long_text + TRACE_MAX_TEXT - 4, (const uint8_t[]){0xe2, 0x82, 0xac}, 3);
    trace_ring_write(&writer,
                     &(trace_event){.name = text_of_size(TRACE_MAX_TEXT), .message = long_text});
    trace_event event;
    assert_int_equal(trace_ring_read(&reader, &event, &room), TRACE_RING_EVENT);
    assert_string_equal(event.name, text_of_size(TRACE_MAX_TEXT));
    assert_string_equal(event.message + TRACE_MAX_TEXT - 6, "xx...");
}

static void damage_is_read_within_bounds(void **state)
{
    (void)state;
    enum {
        DAMAGED_BYTES = 400
    };
    rng r = {6};
    for (int round = 0; round < 20000; round++) {
        memset(writer.shared, 0, DAMAGED_BYTES);
        writer.position = reader.position = 0;
        for (int i = 0; i < 3; i++)
            trace_ring_write(&writer, &(trace_event){.name = "name", .method = "method"});
        rng_damage(&r, writer.shared, DAMAGED_BYTES);
        trace_event event;
        for (int i = 0; i < 5 && trace_ring_read(&reader, &event, &room) == TRACE_RING_EVENT; i++) {
            assert_true(event.facts.kind < TRACE_KIND_COUNT);
            assert_true(event.facts.action < TRACE_ACTION_COUNT);
            assert_true(strlen(event.name) <= event.facts.text_sizes[0]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(each_event_is_read_in_order_or_counted, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_reader_beside_a_writer_sees_whole_events, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_long_text_is_cut_between_characters, set_up, tear_down),
        cmocka_unit_test_setup_teardown(damage_is_read_within_bounds, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
