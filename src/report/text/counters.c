// Prints the counters: a line for the summary, what they show to be wrong, and two tables.
#include "report/text/counters.h"

#include "report/model/counters.h"
#include "util/command/text_pool.h"
#include "util/command/units.h"

#include <stdlib.h>
#include <string.h>

#define SECOND UINT64_C(1000000000)

enum {
    NOTED_THROTTLING_PERCENT = 5,
    NOTED_THROTTLED_PERIODS = 3,
    BYTES_WIDTH = 8,
    MIN_WIDTH = 5,
};

static units_text as_whole(value_unit unit, double value)
{
    return units_format(unit, value < 1e19 ? (uint64_t)(value + 0.5) : UINT64_MAX);
}

static units_text as_value(counter_unit unit, double value)
{
    if (unit == COUNTER_BYTES || unit == COUNTER_COUNT)
        return as_whole(unit == COUNTER_BYTES ? UNIT_BYTES : UNIT_COUNT, value);
    units_text out;
    snprintf(out.text, sizeof out.text,
             unit == COUNTER_CORES     ? "%.2f"
             : unit == COUNTER_PERCENT ? "%.1f%%"
                                       : "%.1f/s",
             value);
    return out;
}

static units_text as_moment(uint64_t time)
{
    units_text out;
    snprintf(out.text, sizeof out.text, "%.1f s", (double)time / (double)SECOND);
    return out;
}

static bool whole_of(const profile *p, recording_counter_kind kind, counter_group *all)
{
    counter_series series = counters_series(p, kind);
    bool is_known = counters_group(&series, &(size_t){0}, UINT64_MAX, all);
    free(series.points);
    return is_known;
}

void report_write_counter_totals(FILE *out, const profile *p)
{
    counter_range range = counters_range(p);
    fprintf(out, "counters: from %s to %s", as_moment(range.from).text, as_moment(range.to).text);
    counter_group all;
    if (whole_of(p, RECORDING_COUNTER_CPU_TIME, &all))
        fprintf(out, "; %s cores", as_value(COUNTER_CORES, all.value).text);
    if (whole_of(p, RECORDING_COUNTER_GC_PAUSE_TIME, &all))
        fprintf(out, "; paused %s by the GC", as_value(COUNTER_PERCENT, all.value).text);
    if (whole_of(p, RECORDING_COUNTER_RESIDENT, &all))
        fprintf(out, "; at the end, %s resident", as_value(COUNTER_BYTES, all.value).text);
    fputc('\n', out);
}

static const char *describe_throttling(const profile *p)
{
    counter_group throttled, limit;
    if (!whole_of(p, RECORDING_COUNTER_THROTTLED_PERIODS, &throttled) ||
        !whole_of(p, RECORDING_COUNTER_CPU_LIMIT, &limit) ||
        throttled.value < NOTED_THROTTLING_PERCENT ||
        throttled.sum.amount < NOTED_THROTTLED_PERIODS)
        return NULL;
    return text_format(
        p->text,
        "Its container reached its CPU limit of %s cores, and was stopped, in %.0f%% "
        "of the periods in which it ran.",
        as_value(COUNTER_CORES, limit.value).text, throttled.value);
}

static const char *describe_outside_growth(const profile *p, int pid)
{
    counter_point first, last;
    if (!counters_find_outside_growth(p, &first, &last))
        return NULL;
    const char *command =
        p->events[RECORDING_EVENT_NATIVEMEM].recorded ? "cameo report FILE -e nativemem"
        : !p->process.attached                        ? "cameo record -e nativemem -- CMD..."
        : pid ? text_format(p->text, "cameo record -p %d -e nativemem -d 30s", pid)
              : "cameo record -p PID -e nativemem -d 30s";
    return text_format(p->text,
                       "Memory outside the managed heap grew by %s in %s, to %s. To see what "
                       "allocates it, run `%s`.",
                       as_value(COUNTER_BYTES, last.amount - first.amount).text,
                       units_format(UNIT_NANOSECONDS, last.time - first.time).text,
                       as_value(COUNTER_BYTES, last.amount).text, command);
}

counter_findings report_counter_findings(const profile *p, int pid)
{
    return (counter_findings){describe_throttling(p), describe_outside_growth(p, pid)};
}

void report_write_counter_findings(FILE *out, const profile *p, int pid)
{
    counter_findings found = report_counter_findings(p, pid);
    if (found.throttling)
        fprintf(out, "%s\n", found.throttling);
    if (found.outside_growth)
        fprintf(out, "%s\n", found.outside_growth);
}

static void write_range_of(FILE *out, const counter_info *info, const counter_series *series)
{
    counter_group all;
    counters_group(series, &(size_t){0}, UINT64_MAX, &all);
    const double values[] = {counter_value(series->points[0]),
                             counter_value(series->points[series->count - 1]), all.lowest,
                             counter_value(all.sum), all.highest};
    fprintf(out, "%-24s", info->title);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        fprintf(out, " %9s", as_value(info->unit, values[i]).text);
    bool is_time =
        info->kind == RECORDING_COUNTER_CPU_TIME || info->kind == RECORDING_COUNTER_GC_PAUSE_TIME;
    if (info->is_total)
        fprintf(out, " %9s",
                as_whole(is_time ? UNIT_NANOSECONDS : UNIT_COUNT, all.sum.amount).text);
    fputc('\n', out);
}

typedef struct {
    const counter_info *info;
    counter_series series;
    size_t next;
    int width;
} column;

// A row has the mean of each rate, the number of collections, and each level at its end.
static void write_row(FILE *out, column *columns, size_t count, uint64_t time)
{
    fprintf(out, "%9s", as_moment(time).text);
    for (column *c = columns; c < columns + count; c++) {
        counter_group group;
        units_text cell = {"-"};
        if (counters_group(&c->series, &c->next, time, &group))
            cell = c->info->unit == COUNTER_PER_SECOND ? as_whole(UNIT_COUNT, group.sum.amount)
                                                       : as_value(c->info->unit, group.value);
        fprintf(out, " %*s", c->width, cell.text);
    }
    fputc('\n', out);
}

// The first column is the CPU's, which has a point for each interval.
static void write_over_time(FILE *out, column *columns, size_t count, size_t limit)
{
    fprintf(out, "\n%9s", "Until");
    for (const column *c = columns; c < columns + count; c++)
        fprintf(out, " %*s", c->width, c->info->column);
    fputc('\n', out);
    const counter_series *first = &columns[0].series;
    size_t step = limit ? (first->count - 1) / limit + 1 : 1;
    for (size_t end = step; end < first->count + step; end += step)
        write_row(out, columns, count,
                  first->points[(end < first->count ? end : first->count) - 1].time);
}

static int width_of(const counter_info *info, const counter_series *series)
{
    counter_group all;
    counters_group(series, &(size_t){0}, UINT64_MAX, &all);
    size_t width =
        strlen(info->unit == COUNTER_PER_SECOND ? as_whole(UNIT_COUNT, all.sum.amount).text
                                                : as_value(info->unit, all.highest).text);
    width = info->unit == COUNTER_BYTES ? BYTES_WIDTH : width < MIN_WIDTH ? MIN_WIDTH : width;
    return (int)(strlen(info->column) > width ? strlen(info->column) : width);
}

void report_write_counter_tables(FILE *out, const profile *p, size_t limit)
{
    report_write_counter_findings(out, p, 0);
    fprintf(out, "\n%-24s %9s %9s %9s %9s %9s %9s\n", "Counter", "First", "Last", "Lowest", "Mean",
            "Highest", "In all");
    column columns[RECORDING_COUNTER_COUNT];
    size_t count = 0;
    for (const counter_info *info = counter_infos; info->kind; info++) {
        counter_series series = counters_series(p, info->kind);
        if (series.count)
            write_range_of(out, info, &series);
        if (series.count && info->column)
            columns[count++] = (column){info, series, .width = width_of(info, &series)};
        else
            free(series.points);
    }
    if (count)
        write_over_time(out, columns, count, limit);
    while (count)
        free(columns[--count].series.points);
}
