// The gate: what it guards can be freed once it is closed and empty, however many threads try to
// enter.
#include "agent/base/gate.h"

#include "agent/base/os.h"
#include "together.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

static int *guarded;
static atomic_bool stopping;
static atomic_size_t visits, mistakes;

static void *keep_entering(void *unused)
{
    // Relaxed, so that nothing but the gate orders the threads.
    while (!atomic_load_explicit(&stopping, memory_order_relaxed)) {
        if (gate_enter()) {
            atomic_fetch_add_explicit(&visits, 1, memory_order_relaxed);
            atomic_fetch_add_explicit(&mistakes, !guarded || *guarded != 7, memory_order_relaxed);
            gate_leave();
        }
        sched_yield();
    }
    return unused;
}

static void no_thread_is_inside_a_gate_that_has_emptied(void **state)
{
    together all = together_start(keep_entering, NULL);
    for (int round = 0; round < 100; round++) {
        guarded = malloc(sizeof *guarded);
        assert_non_null(guarded);
        *guarded = 7;
        size_t before = atomic_load_explicit(&visits, memory_order_relaxed);
        gate_open();
        while (atomic_load_explicit(&visits, memory_order_relaxed) == before)
            sched_yield();
        gate_close();
        assert_true(gate_wait_until_empty(60 * OS_SECOND));
        free(guarded);
        guarded = NULL;
    }
    stopping = true;
    together_join(all);
    assert_int_equal(mistakes, 0);
}

static void the_wait_gives_up_on_one_that_stays(void **state)
{
    gate_open();
    assert_true(gate_enter());
    gate_close();
    assert_false(gate_enter());
    assert_false(gate_wait_until_empty(OS_MILLISECOND));
    gate_leave();
    assert_true(gate_wait_until_empty(0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_thread_is_inside_a_gate_that_has_emptied),
        cmocka_unit_test(the_wait_gives_up_on_one_that_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
