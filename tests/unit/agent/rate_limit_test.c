#include "agent/sources/rate_limit.h"

#include "agent/base/os.h"
#include "random.h"
#include "together.h"

static void assert_near(double value, double expected, double tolerance)
{
    if (value < expected * (1 - tolerance) || value > expected * (1 + tolerance))
        fail_msg("%.0f is not within %g of %.0f", value, tolerance, expected);
}

static void events_within_the_rate_or_the_burst_are_kept_whole(void **state)
{
    rate_limit t = {.rate = 100, .burst = 50, .unit = 1};
    for (uint64_t i = 0; i < 10000; i++)
        assert_int_equal(rate_limit_weigh(&t, 7, i * 10 * OS_MILLISECOND), 7);
    for (int i = 0; i < 50; i++)
        assert_int_equal(rate_limit_weigh(&t, 1, 200 * OS_SECOND), 1);
}

static void a_storm_keeps_its_total_and_its_period_causes_no_bias(void **state)
{
    for (uint64_t gap = 2000; gap < 300000; gap *= 3) {
        rate_limit t = {.rate = 200, .burst = 100, .unit = 1};
        uint64_t events = 20 * OS_SECOND / gap / 8, kept = 0, total = 0, of_one_site = 0;
        for (uint64_t i = 0; i < events; i++) {
            uint64_t weight = rate_limit_weigh(&t, 1, i * gap);
            kept += weight != 0;
            total += weight;
            of_one_site += i % 2 ? weight : 0;
        }
        assert_near((double)total, (double)events, 0.01);
        assert_near((double)of_one_site, (double)events / 2, 0.15);
        assert_in_range(kept, 500, 500 + 100 + 64 * 13);
    }
}

static void values_of_any_size_add_up_and_a_large_one_is_never_missed(void **state)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        rng r = {seed};
        rate_limit t = {.rate = 300, .burst = 100, .unit = 1000};
        uint64_t truth = 0, total = 0, now = 0;
        for (int i = 0; i < 100000; i++) {
            uint64_t value = 1 + rng_below(&r, (size_t)1 << rng_below(&r, 22));
            now += rng_below(&r, i / 10000 % 2 ? 20000 : 400000);
            truth += value;
            total += rate_limit_weigh(&t, value, now);
        }
        assert_near((double)total, (double)truth, 0.02);
        assert_int_equal(rate_limit_weigh(&t, 10 * OS_SECOND, now), 10 * OS_SECOND);
    }
}

static void limiting_ends_soon_after_a_storm(void **state)
{
    rate_limit t = {.rate = 200, .burst = 100, .unit = 1};
    for (uint64_t i = 0; i < 1000000; i++)
        rate_limit_weigh(&t, 1, i * 1000);
    for (int i = 0; i < 100; i++)
        assert_int_equal(rate_limit_weigh(&t, 1, 7 * OS_SECOND), 1);
}

static _Atomic uint64_t raised, weights;
static uint64_t round_end;

static void *raise_events(void *t)
{
    for (uint64_t n; (n = atomic_fetch_add_explicit(&raised, 1, memory_order_relaxed)) < round_end;)
        atomic_fetch_add_explicit(&weights, rate_limit_weigh(t, 1, n * 10000),
                                  memory_order_relaxed);
    return NULL;
}

static void a_storm_on_many_threads_keeps_its_total(void **state)
{
    rate_limit t = {.rate = 2000, .burst = 100, .unit = 1};
    // In rounds, so that a thread which loses the processor comes back with a time only a little
    // stale. A very stale one is kept very seldom, and then outweighs all the rest.
    for (round_end = 20000; round_end <= 400000; round_end += 20000) {
        together_join(together_start(raise_events, &t));
        raised = round_end;
    }
    assert_near((double)weights, 400000, 0.05);
}

static void division_is_right_on_average(void **state)
{
    uint64_t sum = 0;
    for (int i = 0; i < 10000; i++)
        sum += rate_limit_divide(158, 100);
    assert_near((double)sum, 15800, 0.02);
    assert_int_equal(rate_limit_divide(300, 100), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_within_the_rate_or_the_burst_are_kept_whole),
        cmocka_unit_test(a_storm_keeps_its_total_and_its_period_causes_no_bias),
        cmocka_unit_test(values_of_any_size_add_up_and_a_large_one_is_never_missed),
        cmocka_unit_test(limiting_ends_soon_after_a_storm),
        cmocka_unit_test(a_storm_on_many_threads_keeps_its_total),
        cmocka_unit_test(division_is_right_on_average),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
