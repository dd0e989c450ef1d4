// The worker is never at work inside a pause, and gives up on none that ends.
#include "agent/pauses.h"

#include "agent/os.h"
#include "unit.h"

#include <pthread.h>
#include <stdatomic.h>

static int table; // which each side changes in turn, and leaves at 0
static atomic_bool is_done;
static atomic_size_t mistakes;

static void change_table(void)
{
    table++;
    os_sleep(OS_MICROSECOND);
    atomic_fetch_add_explicit(&mistakes, --table != 0, memory_order_relaxed);
}

static void *collect(void *unused)
{
    while (!atomic_load_explicit(&is_done, memory_order_relaxed)) {
        pauses_on_start();
        change_table();
        pauses_on_end();
        os_sleep(OS_MICROSECOND);
    }
    return unused;
}

static void the_two_sides_take_turns(void **state)
{
    pthread_t collector;
    assert_int_equal(pthread_create(&collector, NULL, collect, NULL), 0);
    for (int round = 0; round < 1000; round++) {
        assert_true(pauses_hold_off());
        change_table();
        pauses_allow();
    }
    is_done = true;
    pthread_join(collector, NULL);
    assert_int_equal(mistakes, 0);
}

static void a_pause_whose_end_went_unheard_is_forgotten(void **state)
{
    pauses_on_start();
    pauses_forget();
    assert_true(pauses_hold_off());
    pauses_allow();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_two_sides_take_turns),
        cmocka_unit_test(a_pause_whose_end_went_unheard_is_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
