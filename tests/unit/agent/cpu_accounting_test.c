// Runs the accounting against a model of the two clocks.
#include "agent/sampling/cpu_accounting.h"

#include "random.h"
#include "unit.h"

enum {
    US = 1000,
    MS = 1000 * US,
    STEP = 10 * US,
    KERNEL_TICK = 4 * MS
};

typedef struct {
    int64_t period, first_tick, lifetime;
    bool has_perf;
    bool kernel_is_hidden; // as with time in interrupts
    size_t kernel_percent;
    int64_t cost; // of a sample
    int64_t kernel_phase;
} model;

typedef struct {
    int64_t user, kernel, samples;
} charges;

static void simulate(const model *m, rng *r, charges *c)
{
    cpu_accounting accounting;
    int64_t next_perf = m->first_tick, next_timer = m->first_tick;
    if (m->has_perf) {
        cpu_accounting_open(&accounting, m->period, next_perf);
    } else {
        next_timer -= next_timer % KERNEL_TICK;
        cpu_accounting_open_timer(&accounting, m->period, KERNEL_TICK, next_timer);
    }
    for (int64_t now = STEP; now <= m->lifetime; now += STEP) {
        bool perf_is_due = m->has_perf && now >= next_perf;
        bool timer_is_due = now % KERNEL_TICK == m->kernel_phase && now >= next_timer;
        next_perf += perf_is_due ? m->period : 0;
        while (timer_is_due && next_timer <= now)
            next_timer += m->period;

        if (perf_is_due && rng_below(r, 100) >= m->kernel_percent) {
            int64_t value = cpu_accounting_charge(&accounting, CPU_PERF_TICK, now);
            c->user += value;
            c->samples += value > 0;
            if (value)
                cpu_accounting_throttle(&accounting, now, m->cost);
        }
        if (timer_is_due) {
            bool seen = rng_below(r, 100) < m->kernel_percent && !m->kernel_is_hidden;
            *(seen ? &c->kernel : &c->user) += cpu_accounting_charge(
                &accounting, seen ? CPU_TIMER_AFTER_KERNEL : CPU_TIMER_IN_USER, now);
        }
    }
    c->kernel += cpu_accounting_charge_skipped(&accounting, m->lifetime);
}

static void assert_near(int64_t value, int64_t expected, int64_t margin)
{
    assert_in_range(value + margin, expected, expected + 2 * margin);
}

static void user_and_kernel_time_are_each_charged_in_full(void **state)
{
    const int64_t lifetime = INT64_C(30000) * MS, periods[] = {100 * US, MS, 10100 * US};
    rng r = {1};
    for (size_t i = 0; i < 30; i++) {
        model m = {periods[i % 3], 70 * US, lifetime, i % 2, .kernel_percent = i / 6 * 25};
        charges c = {0};
        simulate(&m, &r, &c);
        assert_near(c.user + c.kernel, lifetime, lifetime / 200);
        assert_near(c.kernel, lifetime / 100 * (int64_t)m.kernel_percent, lifetime / 40);
    }
}

static void kernel_time_that_never_shows_is_still_in_the_total(void **state)
{
    model m = {MS, MS, INT64_C(20000) * MS, true, .kernel_is_hidden = true, .kernel_percent = 30};
    charges c = {0};
    simulate(&m, &(rng){2}, &c);
    assert_near(c.user, m.lifetime, m.lifetime / 100);
}

static void that_time_is_not_all_charged_to_the_next_system_call(void **state)
{
    cpu_accounting accounting;
    cpu_accounting_open(&accounting, MS, MS);
    int64_t now = 0;
    for (int tick = 1; tick < 1000; tick++) {
        now += MS;
        if (tick % 10 != 0)
            cpu_accounting_charge(&accounting, CPU_PERF_TICK, now);
        if (tick % 4 == 0)
            cpu_accounting_charge(&accounting, CPU_TIMER_IN_USER, now);
    }
    assert_in_range(cpu_accounting_charge(&accounting, CPU_TIMER_AFTER_KERNEL, now + MS), MS,
                    5 * MS);
}

static void threads_shorter_than_a_period_get_their_share(void **state)
{
    const int64_t threads = 1000, periods[] = {MS, 10 * MS}, lifetimes[] = {2 * MS, 7 * MS};
    rng r = {3};
    for (size_t n = 0; n < 16; n++) {
        model m = {periods[n % 2], 0, lifetimes[n / 2 % 2], n / 4 % 2,
                   .kernel_percent = n / 8 * 100};
        charges c = {0};
        for (int64_t i = 1; i <= threads; i++) {
            m.first_tick = m.period * i / threads;
            m.kernel_phase = i * 153 * STEP % KERNEL_TICK;
            simulate(&m, &r, &c);
        }
        assert_near(c.user + c.kernel, threads * m.lifetime, threads * m.lifetime / 40);
    }
}

static void short_threads_that_are_often_in_the_kernel_leave_nothing_unattributed(void **state)
{
    const int64_t threads = 200;
    model m = {.period = 10 * MS, .lifetime = 200 * MS, .has_perf = true, .kernel_percent = 50};
    charges c = {0};
    for (int64_t i = 1; i <= threads; i++) {
        m.first_tick = m.period * i / threads;
        simulate(&m, &(rng){(uint64_t)i}, &c);
    }
    assert_near(c.user + c.kernel, threads * m.lifetime, threads * m.lifetime / 100);
    assert_near(c.kernel, threads * m.lifetime / 2, threads * m.lifetime / 40);
}

static void deep_stacks_are_sampled_less_often_for_the_same_total(void **state)
{
    model m = {100 * US, 100 * US, 1000 * MS, true, .cost = 205 * US};
    charges c = {0};
    simulate(&m, &(rng){4}, &c);
    assert_near(c.user, m.lifetime, MS);
    assert_in_range(c.samples, 1000, 1250);
}

static void ticks_in_time_that_the_thread_did_not_get_are_not_charged(void **state)
{
    cpu_accounting accounting;
    cpu_accounting_open(&accounting, MS, MS);
    int64_t total = 0;
    for (int64_t tick = 1; tick <= 1000; tick++)
        total += cpu_accounting_charge(&accounting, CPU_PERF_TICK, tick * 700 * US);
    assert_near(total, 700 * MS, MS);
}

static void time_that_is_discarded_is_not_charged_too(void **state)
{
    cpu_accounting accountings[2];
    cpu_accounting_open(&accountings[0], 10 * MS, 10 * MS);
    cpu_accounting_open_timer(&accountings[1], 10 * MS, KERNEL_TICK, 8 * MS);
    for (cpu_accounting *accounting = accountings; accounting < accountings + 2; accounting++) {
        assert_false(cpu_accounting_is_overdue(accounting, 100 * MS));
        assert_true(cpu_accounting_is_overdue(accounting, 1005 * MS));
        assert_int_equal(cpu_accounting_discard(accounting, 1005 * MS), 100);
        assert_int_equal(cpu_accounting_charge(accounting, CPU_TIMER_AFTER_KERNEL, 1025 * MS),
                         10 * MS);
        assert_false(cpu_accounting_is_overdue(accounting, 1025 * MS));
    }
}

static void no_time_is_lost_or_charged_twice_as_perf_comes_and_goes(void **state)
{
    const int64_t period = 10 * MS, lifetime = INT64_C(20000) * MS;
    rng r = {5};
    cpu_accounting accounting;
    cpu_accounting_open_timer(&accounting, period, KERNEL_TICK, period - KERNEL_TICK);
    int64_t total = 0, next_perf = 0;
    for (int64_t now = MS; now <= lifetime; now += MS) {
        if (accounting.has_perf && now == next_perf) {
            int64_t value = cpu_accounting_charge(&accounting, CPU_PERF_TICK, now);
            assert_in_range(value, 0, 2 * period);
            total += value;
            next_perf += period;
        }
        if (now % period == 0 && rng_below(&r, 4) == 0) // the timer mostly misses the thread
            total += cpu_accounting_charge(&accounting, CPU_TIMER_IN_USER, now);
        if (now < lifetime && rng_below(&r, 200) != 0)
            continue;
        next_perf = now + (1 + (int64_t)rng_below(&r, 10)) * MS;
        if (accounting.has_perf)
            total += cpu_accounting_drop_perf(&accounting, now);
        else if (now < lifetime)
            cpu_accounting_add_perf(&accounting, next_perf);
    }
    assert_near(total + cpu_accounting_unattributed(&accounting, lifetime), lifetime, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(user_and_kernel_time_are_each_charged_in_full),
        cmocka_unit_test(kernel_time_that_never_shows_is_still_in_the_total),
        cmocka_unit_test(that_time_is_not_all_charged_to_the_next_system_call),
        cmocka_unit_test(threads_shorter_than_a_period_get_their_share),
        cmocka_unit_test(short_threads_that_are_often_in_the_kernel_leave_nothing_unattributed),
        cmocka_unit_test(deep_stacks_are_sampled_less_often_for_the_same_total),
        cmocka_unit_test(ticks_in_time_that_the_thread_did_not_get_are_not_charged),
        cmocka_unit_test(time_that_is_discarded_is_not_charged_too),
        cmocka_unit_test(no_time_is_lost_or_charged_twice_as_perf_comes_and_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
