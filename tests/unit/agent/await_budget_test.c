#include "agent/awaits/budget.h"

#include "agent/base/os.h"
#include "unit.h"

#define PERIOD (10 * OS_MILLISECOND)

// The share of a core that polls of this cost get in 1,000 s, beside a program that uses `used`.
static double share_taken(double used, uint64_t cost, uint64_t lateness)
{
    budget_clocks clocks = {0};
    poll_budget b = budget_start(PERIOD, clocks, 0);
    while (clocks.now < 1000 * OS_SECOND) {
        clocks.now += PERIOD + lateness;
        bool is_allowed = budget_allows_poll(&b, clocks);
        if (budget_wants_review(&b))
            budget_review(&b, (uint64_t)(used * (double)clocks.now) + clocks.worker_cpu_time);
        if (is_allowed) {
            budget_spend(&b, cost);
            clocks.now += cost;
            clocks.worker_cpu_time += cost;
        }
    }
    return (double)clocks.worker_cpu_time / (double)clocks.now;
}

static void assert_percent(double share, double percent)
{
    assert_float_equal((float)(100 * share), (float)percent, (float)(percent / 20));
}

static void polls_take_a_share_of_a_busy_process(void **state)
{
    assert_percent(share_taken(1, OS_MILLISECOND, 0), 1.25);
    assert_percent(share_taken(4, OS_MILLISECOND, 0), 5);
}

static void polls_take_more_of_a_core_that_is_free(void **state)
{
    assert_percent(share_taken(0, OS_MILLISECOND, 0), 5);
    assert_percent(share_taken(0.4, OS_MILLISECOND, 0), 0.5 + 3);
}

static void a_worker_that_wakes_late_takes_no_core_as_free(void **state)
{
    assert_percent(share_taken(0.4, OS_MILLISECOND, 2 * OS_MILLISECOND), 1);
}

static void what_an_idle_process_saves_is_not_spent_on_searches_once_it_is_busy(void **state)
{
    budget_clocks clocks = {0};
    poll_budget b = budget_start(PERIOD, clocks, 0);
    uint64_t idle_allowance = budget_for_search(&b).new_memory;
    for (int i = 0; i < 3; i++) {
        clocks.now += PERIOD;
        budget_allows_poll(&b, clocks);
        if (budget_wants_review(&b))
            budget_review(&b, clocks.now);
        budget_spend(&b, 0);
    }
    assert_true(idle_allowance >= 5 * OS_MILLISECOND);
    assert_true(budget_for_search(&b).new_memory < 100 * OS_MICROSECOND);
}

static void a_busy_process_gives_a_few_polls_from_the_reserve(void **state)
{
    budget_clocks clocks = {0};
    poll_budget b = budget_start(PERIOD, clocks, 0);
    b.is_busy = true;
    int polls = 0;
    for (; budget_allows_poll(&b, clocks); polls++)
        budget_spend(&b, OS_MILLISECOND);
    assert_in_range(polls, 25, 26);
}

static void cheap_polls_are_never_skipped(void **state)
{
    assert_percent(share_taken(1, 50 * OS_MICROSECOND, 0), 0.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polls_take_a_share_of_a_busy_process),
        cmocka_unit_test(polls_take_more_of_a_core_that_is_free),
        cmocka_unit_test(a_worker_that_wakes_late_takes_no_core_as_free),
        cmocka_unit_test(what_an_idle_process_saves_is_not_spent_on_searches_once_it_is_busy),
        cmocka_unit_test(a_busy_process_gives_a_few_polls_from_the_reserve),
        cmocka_unit_test(cheap_polls_are_never_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
