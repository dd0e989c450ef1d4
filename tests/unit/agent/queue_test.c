#include "agent/sampling/queue.h"

#include "agent/sampling/arena.h"
#include "random.h"
#include "unit.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>

enum {
    WRITERS = 4,
    ENTRIES = 20000,
    LARGEST = 3000
};

typedef struct {
    size_t count;
    unsigned char seen[WRITERS * ENTRIES];
} tally;

// An entry is its number, then bytes that follow from the number.
static size_t fill(unsigned char *entry, uint32_t number)
{
    rng r = {number};
    size_t size = sizeof number + rng_below(&r, LARGEST - sizeof number);
    memcpy(entry, &number, sizeof number);
    memset(entry + sizeof number, (int)number, size - sizeof number);
    return size;
}

static bool put(queue *q, uint32_t number)
{
    queue_lane *lane;
    unsigned char *entry = queue_reserve(q, LARGEST, &lane);
    if (entry)
        queue_commit(lane, fill(entry, number));
    return entry != NULL;
}

static void check_entry(void *context, void *entry, size_t size)
{
    tally *t = context;
    unsigned char expected[LARGEST];
    uint32_t number = *(uint32_t *)entry;
    assert_int_equal((uintptr_t)entry % 8, 0);
    assert_in_range(number, 0, sizeof t->seen - 1);
    assert_int_equal(size, fill(expected, number));
    assert_true(memcmp(entry, expected, size) == 0);
    assert_int_equal(t->seen[number]++, 0);
    t->count++;
}

static void a_full_queue_refuses_and_loses_nothing_that_it_took(void **state)
{
    queue *q = queue_create();
    for (int round = 0; round < 3; round++) {
        uint32_t taken = 0;
        while (put(q, taken))
            taken++;
        assert_true((size_t)taken * LARGEST / 2 > QUEUE_LANES * QUEUE_LANE_SIZE * 9 / 10);
        tally t = {0};
        queue_drain(q, check_entry, &t);
        assert_int_equal(t.count, taken);
    }
    queue_lane *lane;
    assert_null(queue_reserve(q, QUEUE_MAX_ENTRY + 1, &lane));
    arena_free_all();
}

static void a_writer_that_interrupts_another_does_not_wait_for_it(void **state)
{
    queue *q = queue_create();
    queue_lane *lane;
    unsigned char *interrupted = queue_reserve(q, LARGEST, &lane);
    assert_true(put(q, 1));

    tally t = {0};
    queue_drain(q, check_entry, &t);
    assert_int_equal(t.count, 1);
    queue_commit(lane, fill(interrupted, 2));
    queue_drain(q, check_entry, &t);
    assert_int_equal(t.count, 2);
    arena_free_all();
}

static void *write_entries(void *q)
{
    static atomic_uint next;
    for (int i = 0; i < ENTRIES; i++) {
        for (uint32_t number = next++; !put(q, number);)
            sched_yield();
    }
    return NULL;
}

static void many_writers_deliver_each_entry_once_and_whole(void **state)
{
    queue *q = queue_create();
    pthread_t writers[WRITERS];
    for (size_t i = 0; i < WRITERS; i++)
        assert_int_equal(pthread_create(&writers[i], NULL, write_entries, q), 0);
    tally t = {0};
    while (t.count < sizeof t.seen) {
        queue_drain(q, check_entry, &t);
        sched_yield();
    }
    for (size_t i = 0; i < WRITERS; i++)
        pthread_join(writers[i], NULL);
    arena_free_all();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_queue_refuses_and_loses_nothing_that_it_took),
        cmocka_unit_test(a_writer_that_interrupts_another_does_not_wait_for_it),
        cmocka_unit_test(many_writers_deliver_each_entry_once_and_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
