// The code index, against a plain array, and under a reader that never locks.
#include "agent/unwind/code_index.h"
#include "random.h"
#include "unit.h"

#include <pthread.h>

// Across a boundary between chunks.
static const uintptr_t base = ((uintptr_t)0x7f00 << 32) - 10000;

enum {
    SPAN = 20000
};

static int open_index(void **state)
{
    (void)state;
    return code_index_open() ? 0 : -1;
}

static int close_index(void **state)
{
    (void)state;
    code_index_close();
    return 0;
}

static uint64_t add(uintptr_t start, size_t size)
{
    return code_index_add(code_entry_new(CODE_JITTED, start, size, 0));
}

static void erase(uint64_t *model, uint64_t handle)
{
    for (size_t i = 0; i < SPAN; i++)
        if (model[i] == handle)
            model[i] = 0;
}

static void matches_a_model(void **state)
{
    (void)state;
    static uint64_t model[SPAN];
    rng r = {3};
    for (uint32_t round = 0; round < 1500; round++) {
        size_t size = 1 + rng_below(&r, round % 16 ? 200 : 4000);
        size_t at = rng_below(&r, SPAN - size);
        if (round % 4 == 0 && model[at]) {
            code_index_remove(code_index_get(model[at])->start, 0);
            erase(model, model[at]);
        } else {
            uint64_t handle = add(base + at, size);
            for (size_t i = at; i < at + size; i++) {
                if (model[i])
                    erase(model, model[i]);
                model[i] = handle;
            }
        }
        code_index_collect(round);
        for (size_t i = round % 7; i < SPAN; i += 7) {
            const code_entry *found = code_index_find(base + i);
            assert_int_equal(found ? found->handle : 0, model[i]);
        }
    }
}

static void collect_often(uint32_t now_ms)
{
    for (int i = 0; i < 5; i++)
        code_index_collect(now_ms);
}

static void keeps_sampled_code_for_two_seconds(void **state)
{
    (void)state;
    uint64_t sampled = add(base, 100);
    uint64_t unseen = add(base + 100, 100);
    code_entry_mark_sampled(code_index_get(sampled));
    add(base, 200);
    collect_often(5000);
    assert_null(code_index_get(unseen));
    collect_often(7000);
    assert_non_null(code_index_get(sampled));
    collect_often(7001);

    // The slots are used again, and the old handles stay dead.
    add(base + 300, 10);
    add(base + 400, 10);
    assert_null(code_index_get(sampled));
    assert_null(code_index_get(unseen));
}

static void knows_the_addresses_of_retired_code(void **state)
{
    (void)state;
    add(base, 100);
    assert_false(code_index_has_retired(base));
    add(base + 50, 100);
    code_index_collect(0);
    assert_true(code_index_has_retired(base));
    assert_true(code_index_has_retired(base + 99));
    assert_false(code_index_has_retired(base - 1));
    assert_false(code_index_has_retired(base + 100));
    collect_often(0);
    assert_false(code_index_has_retired(base));
}

static void frees_nothing_under_a_walk(void **state)
{
    (void)state;
    uint64_t handle = add(base, 100);
    unsigned ticket = code_index_enter();
    code_index_remove(base, 0);
    collect_often(0);
    assert_non_null(code_index_get(handle));
    code_index_leave(ticket);
    collect_often(0);
    assert_null(code_index_get(handle));
}

static void drops_entries_past_its_cap(void **state)
{
    (void)state;
    size_t added = 0;
    while (code_index_add(code_entry_new(CODE_JITTED, base + added * 16, 16, 1 << 20)))
        added++;
    assert_int_equal(added, 63);
    assert_true(code_index_has_overflowed());
    assert_non_null(code_index_find(base));
}

static atomic_bool stopping;
static atomic_size_t reads, mistakes;

static void *read_steady_code(void *unused)
{
    while (!stopping) {
        unsigned ticket = code_index_enter();
        for (uintptr_t at = base; at < base + 3200; at += 32) {
            const code_entry *found = code_index_find(at);
            mistakes += !found || found->start != at;
        }
        code_index_leave(ticket);
        reads++;
    }
    return unused;
}

static void finds_steady_code_among_changes(void **state)
{
    (void)state;
    for (uintptr_t at = base; at < base + 3200; at += 32)
        add(at, 16);
    pthread_t reader;
    assert_int_equal(pthread_create(&reader, NULL, read_steady_code, NULL), 0);
    rng r = {4};
    for (uint32_t round = 0; round < 30000 || reads < 1000; round++) {
        add(base + 16 + 32 * rng_below(&r, 100), 1 + rng_below(&r, 16));
        if (round % 100 == 0)
            code_index_collect(round);
    }
    stopping = true;
    pthread_join(reader, NULL);
    assert_int_equal(mistakes, 0);
}

static void follows_code_across_the_address_space(void **state)
{
    (void)state;
    uint64_t steady = add(base, SPAN);
    for (uint32_t i = 1; i <= 10000; i++) {
        uintptr_t start = base + ((uintptr_t)i << 23);
        assert_int_not_equal(add(start, 100), 0);
        assert_non_null(code_index_find(start));
        code_index_remove(start - (i > 8 ? (uintptr_t)7 << 23 : 1), 0);
        code_index_collect(i);
        assert_ptr_equal(code_index_find(base + SPAN - 1), code_index_get(steady));
    }
    assert_false(code_index_has_overflowed());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(matches_a_model, open_index, close_index),
        cmocka_unit_test_setup_teardown(keeps_sampled_code_for_two_seconds, open_index,
                                        close_index),
        cmocka_unit_test_setup_teardown(knows_the_addresses_of_retired_code, open_index,
                                        close_index),
        cmocka_unit_test_setup_teardown(frees_nothing_under_a_walk, open_index, close_index),
        cmocka_unit_test_setup_teardown(drops_entries_past_its_cap, open_index, close_index),
        cmocka_unit_test_setup_teardown(finds_steady_code_among_changes, open_index, close_index),
        cmocka_unit_test_setup_teardown(follows_code_across_the_address_space, open_index,
                                        close_index),
    };
#ifdef __SANITIZE_THREAD__
    cmocka_set_test_filter("*among_changes"); // the rest have one thread, and would take long
#endif
    return cmocka_run_group_tests(tests, NULL, NULL);
}
