// The table of counters, their series, and the rule for growth outside the managed heap.
#include "report/model/counters.h"

#include "util/command/memory.h"

#include <stdlib.h>

#define SECOND 1e9
#define MEGABYTE 1e6
#define MIN_INTERVAL UINT64_C(200000000) // a rate over less is mostly noise

const char *const counter_unit_names[] = {"bytes", "count", "cores", "percent", "per second"};

// clang-format off
#define ROW(name, in, ...) {.kind = RECORDING_COUNTER_##name, .unit = COUNTER_##in, __VA_ARGS__}
const counter_info counter_infos[] = {
    ROW(CPU_TIME, CORES, "CPU", "Used", "CPU", "Cores", .is_total = true),
    ROW(CPU_LIMIT, CORES, "CPU", "Limit", "CPU limit", .is_limit = true),
    ROW(THROTTLED_PERIODS, PERCENT, "CPU throttling", "Of periods", "CPU periods throttled",
        "Throttled", .is_total = true),
    ROW(RESIDENT, BYTES, "Resident memory", "All", "Resident memory", "Resident"),
    ROW(RESIDENT_MANAGED, BYTES, "Resident memory", "Managed heap", "Resident: managed heap",
        "Managed"),
    ROW(RESIDENT_OTHER, BYTES, "Resident memory", "Other", "Resident: other", "Other"),
    ROW(RESIDENT_FILES, BYTES, "Resident memory", "Files", "Resident: files"),
    ROW(RESIDENT_AGENT, BYTES, "Resident memory", "cameo", "Resident: cameo"),
    ROW(MEMORY_LIMIT, BYTES, "Resident memory", "Limit", "Memory limit", .is_limit = true),
    ROW(HEAP_SIZE, BYTES, "GC heap", "After the last collection", "GC heap size"),
    ROW(GEN0_COLLECTIONS, PER_SECOND, "Collections", "Gen 0", "Gen 0 collections", "Gen 0",
        .is_total = true),
    ROW(GEN1_COLLECTIONS, PER_SECOND, "Collections", "Gen 1", "Gen 1 collections", "Gen 1",
        .is_total = true),
    ROW(GEN2_COLLECTIONS, PER_SECOND, "Collections", "Gen 2", "Gen 2 collections", "Gen 2",
        .is_total = true),
    ROW(GC_PAUSE_TIME, PERCENT, "GC pauses", "Of time", "GC pauses", "Paused", .is_total = true),
    ROW(POOL_THREADS, COUNT, "Thread pool", "Threads", "Thread-pool threads", "Pool"),
    ROW(POOL_BUSY, COUNT, "Thread pool", "Busy", "Thread-pool threads busy"),
    ROW(POOL_QUEUE, COUNT, "Thread-pool queue", "Items", "Thread-pool queue", "Queue"),
    ROW(THREADS, COUNT, "Threads", "All", "Threads", "Threads"),
    ROW(DESCRIPTORS, COUNT, "Descriptors", "Open", "Descriptors", "Fds"),
    {0},
};
// clang-format on

static uint64_t distance(uint64_t a, uint64_t b)
{
    return a > b ? a - b : b - a;
}

// The last reading comes a moment after the recording's end.
counter_range counters_range(const profile *p)
{
    counter_range nearest = {UINT64_MAX, UINT64_MAX}, around = {0, UINT64_MAX};
    uint64_t last = 0;
    for (size_t i = 0; i < p->counter_count; i++) {
        const recording_counter *c = &p->counters[i];
        last = c->time > last ? c->time : last;
        if (c->kind != RECORDING_COUNTER_CPU_TIME)
            continue;
        if (distance(c->time, p->from) < distance(nearest.from, p->from))
            nearest.from = c->time;
        if (distance(c->time, p->to) < distance(nearest.to, p->to))
            nearest.to = c->time;
        if (c->time <= p->from)
            around.from = c->time;
        if (c->time >= p->to && c->time < around.to)
            around.to = c->time;
    }
    counter_range range = {p->from ? nearest.from : 0, p->to < p->duration ? nearest.to : last};
    range = range.from < range.to ? range : around;
    range.to = range.to < last ? range.to : last;
    return range;
}

static counter_point level_of(const recording_counter *c)
{
    double scale = c->kind == RECORDING_COUNTER_CPU_LIMIT ? 1000 : 1;
    return (counter_point){c->time, 0, (double)c->value / scale, 1};
}

static void add_rate(counter_series *series, counter_point point)
{
    counter_point *last = series->count ? &series->points[series->count - 1] : NULL;
    if (last && last->time == point.time - point.length &&
        (last->length < MIN_INTERVAL || point.length < MIN_INTERVAL))
        *last = (counter_point){point.time, last->length + point.length,
                                last->amount + point.amount, last->base + point.base};
    else
        APPEND(series->points, series->count, point);
}

// A reading has its quota's periods before those that were throttled.
counter_series counters_series(const profile *p, recording_counter_kind kind)
{
    const counter_info *info = counter_infos;
    while (info->kind != kind)
        info++;
    counter_range range = counters_range(p);
    counter_series series = {0};
    const recording_counter *last = NULL;
    uint64_t periods = 0, last_periods = 0;
    for (size_t i = 0; i < p->counter_count; i++) {
        const recording_counter *c = &p->counters[i];
        periods = c->kind == RECORDING_COUNTER_QUOTA_PERIODS ? c->value : periods;
        if (c->kind != kind || c->time < range.from || c->time > range.to ||
            (last && c->time <= last->time))
            continue;
        if (!info->is_total) {
            APPEND(series.points, series.count, level_of(c));
        } else if (last && c->value >= last->value && periods >= last_periods) {
            double length = (double)(c->time - last->time);
            double base = kind == RECORDING_COUNTER_THROTTLED_PERIODS
                              ? (double)(periods - last_periods) / 100
                          : info->unit == COUNTER_PERCENT    ? length / 100
                          : info->unit == COUNTER_PER_SECOND ? length / SECOND
                                                             : length;
            add_rate(&series, (counter_point){c->time, c->time - last->time,
                                              (double)(c->value - last->value), base});
        }
        last = c;
        last_periods = kind == RECORDING_COUNTER_THROTTLED_PERIODS ? periods : 0;
    }
    return series;
}

bool counters_group(const counter_series *series, size_t *next, uint64_t end, counter_group *group)
{
    size_t first = *next;
    *group = (counter_group){0};
    for (; *next < series->count && series->points[*next].time <= end; ++*next) {
        counter_point point = series->points[*next], *sum = &group->sum;
        double value = counter_value(point);
        *sum = (counter_point){point.time, sum->length + point.length, sum->amount + point.amount,
                               sum->base + point.base};
        group->lowest = *next == first || value < group->lowest ? value : group->lowest;
        group->highest = value > group->highest ? value : group->highest;
        group->value = point.length ? counter_value(*sum) : value;
    }
    return *next > first;
}

// From its first reading to its highest; 0 if it has none.
static double rise_of(const profile *p, recording_counter_kind kind)
{
    counter_series series = counters_series(p, kind);
    counter_group all;
    double rise = counters_group(&series, &(size_t){0}, UINT64_MAX, &all)
                      ? all.highest - series.points[0].amount
                      : 0;
    free(series.points);
    return rise;
}

// The runtime takes native memory as it loads and compiles code, for each thread, and for the GC's
// tables. The first is known by the files and compiled code that become resident with it; more
// than a program's code can be is data.
static double usual_growth(const profile *p)
{
    const double max_for_code = 150 * MEGABYTE, per_thread = 0.15 * MEGABYTE, per_heap_byte = 0.03;
    double for_code = rise_of(p, RECORDING_COUNTER_RESIDENT_FILES);
    return (for_code < max_for_code ? for_code : max_for_code) +
           per_thread * rise_of(p, RECORDING_COUNTER_THREADS) +
           per_heap_byte * rise_of(p, RECORDING_COUNTER_RESIDENT_MANAGED);
}

// Memory that goes up and down must end higher by twice its largest fall.
bool counters_find_outside_growth(const profile *p, counter_point *first, counter_point *last)
{
    const double least = 16 * MEGABYTE;
    counter_series other = counters_series(p, RECORDING_COUNTER_RESIDENT_OTHER);
    if (!other.count)
        return false;
    double highest = 0, largest_fall = 0;
    for (const counter_point *it = other.points; it < other.points + other.count; it++) {
        highest = it->amount > highest ? it->amount : highest;
        largest_fall = highest - it->amount > largest_fall ? highest - it->amount : largest_fall;
    }
    *first = other.points[0];
    *last = other.points[other.count - 1];
    free(other.points);
    double growth = last->amount - first->amount;
    return growth >= 2 * largest_fall && growth >= least + usual_growth(p);
}
