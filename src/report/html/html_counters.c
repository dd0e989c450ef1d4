// Groups each counter's points by the page's buckets, so that a long recording has few.
#include "report/html/html_counters.h"

#include "report/model/counters.h"
#include "util/command/memory.h"

#include <stdlib.h>

static void write_points(json *j, const counter_series *series, html_buckets buckets)
{
    counter_group *groups = memory_new(series->count, sizeof *groups);
    size_t count = 0;
    for (size_t next = 0; next < series->count; count++) {
        uint64_t time = series->points[next].time, rest = buckets.width - 1 - time % buckets.width;
        counters_group(series, &next, time + rest < time ? time : time + rest, &groups[count]);
    }
    static const char *const names[] = {"time", "length", "value", "highest"};
    for (size_t column = 0; column < sizeof names / sizeof *names; column++) {
        json_begin_array(j, names[column]);
        for (const counter_group *g = groups; g < groups + count; g++) {
            if (column < 2)
                json_integer(j, NULL, column ? g->sum.length : g->sum.time);
            else
                json_real(j, NULL, column == 2 ? g->value : g->highest);
        }
        json_end_array(j);
    }
    free(groups);
}

void html_write_counters(json *j, const profile *p, html_buckets buckets)
{
    json_begin_array(j, "counters");
    for (const counter_info *info = counter_infos; info->kind; info++) {
        counter_series series = counters_series(p, info->kind);
        if (!series.count)
            continue;
        json_begin_object(j, NULL);
        json_string(j, "chart", info->chart);
        json_string(j, "name", info->name);
        json_string(j, "unit", counter_unit_names[info->unit]);
        json_bool(j, "isLimit", info->is_limit);
        write_points(j, &series, buckets);
        json_end_object(j);
        free(series.points);
    }
    json_end_array(j);
}
