// The series of counters, from random records.
#include "random.h"
#include "recording/layout.h"
#include "report/load/load.h"
#include "report/load/load_counters.h"
#include "report/model/counters.h"
#include "report/output/format.h"
#include "unit.h"

#include <math.h>
#include <stdlib.h>

#define SECOND UINT64_C(1000000000)

static profile *empty_profile(void)
{
    static const uint8_t header[LAYOUT_HEADER_SIZE] = LAYOUT_MAGIC "\1";
    return profile_from_bytes((byte_range){header, sizeof header}, "made",
                              &(profile_options){.offline = true});
}

static void the_intervals_of_a_total_add_up_to_its_gain(void **state)
{
    rng r = {1};
    for (int round = 0; round < 300; round++) {
        profile *p = empty_profile();
        uint64_t time = 0, total = 1000;
        for (size_t readings = 2 + rng_below(&r, 30); readings > 0; readings--) {
            total += p->counter_count ? rng_below(&r, 50) : 0;
            load_counter(p, &(recording_counter){time, RECORDING_COUNTER_GEN0_COLLECTIONS, total});
            p->to = p->duration = time;
            time += 1 + rng_below(&r, SECOND);
        }
        counter_series series = counters_series(p, RECORDING_COUNTER_GEN0_COLLECTIONS);
        counter_group all;
        assert_true(counters_group(&series, &(size_t){0}, UINT64_MAX, &all));
        assert_int_equal((uint64_t)all.sum.amount, total - 1000);
        assert_int_equal(all.sum.length, p->duration);
        free(series.points);
        profile_free(p);
    }
}

static uint64_t any_size(rng *r)
{
    return rng_next(r) >> rng_below(r, 64);
}

static void any_records_give_finite_values_in_order(void **state)
{
    rng r = {2};
    FILE *nowhere = fopen("/dev/null", "w");
    for (int round = 0; round < 100; round++) {
        profile *p = empty_profile();
        for (size_t count = rng_below(&r, 200); count > 0; count--) {
            recording_counter c = {.time = any_size(&r)};
            c.kind = (uint32_t)rng_below(&r, RECORDING_COUNTER_COUNT + 2);
            c.value = any_size(&r);
            load_counter(p, &c);
        }
        p->duration = any_size(&r);
        p->events[RECORDING_EVENT_COUNTERS].recorded = true;
        profile_apply_filter(p, &(profile_filter){.from = round % 2 ? any_size(&r) : 0});
        for (const counter_info *info = counter_infos; info->kind; info++) {
            counter_series series = counters_series(p, info->kind);
            for (size_t i = 0; i < series.count; i++) {
                counter_point point = series.points[i];
                assert_true(isfinite(counter_value(point)) && counter_value(point) >= 0);
                assert_true(point.time - point.length >= (i ? series.points[i - 1].time : 0));
            }
            free(series.points);
        }
        for (const report_format *format = report_formats; format->name; format++)
            if (format->spans)
                format->write(nowhere, p, &(report_options){.event = RECORDING_EVENT_COUNTERS});
        profile_free(p);
    }
    fclose(nowhere);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_intervals_of_a_total_add_up_to_its_gain),
        cmocka_unit_test(any_records_give_finite_values_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
