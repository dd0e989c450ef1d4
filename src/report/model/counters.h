// A profile's counters as series over time, for the tables, the page and the timeline. The filter's
// range is moved to the nearest readings; no other filter applies.
#ifndef CAMEO_REPORT_MODEL_COUNTERS_H
#define CAMEO_REPORT_MODEL_COUNTERS_H

#include "report/model/profile.h"

typedef enum {
    COUNTER_BYTES,
    COUNTER_COUNT,
    COUNTER_CORES,
    COUNTER_PERCENT,
    COUNTER_PER_SECOND,
} counter_unit;

/// "bytes", "count", "cores", "percent" or "per second".
extern const char *const counter_unit_names[];

typedef struct {
    recording_counter_kind kind;
    counter_unit unit;
    const char *chart;  // series that share a scale are neighbours, and have one of these
    const char *name;   // within the chart
    const char *title;  // by itself
    const char *column; // in a table of many, or NULL if it is not in that
    bool is_total;      // is recorded as a total, and shown as its rate
    bool is_limit;
} counter_info;

/// In the order in which they are shown. Ends with kind 0.
extern const counter_info counter_infos[];

/// A level at `time`, or what a total has gained in the `length` before it.
typedef struct {
    uint64_t time, length;
    double amount, base; // its value is their ratio; several add up to their mean
} counter_point;

static inline double counter_value(counter_point point)
{
    return point.base > 0 ? point.amount / point.base : 0;
}

typedef struct {
    counter_point *points; // by time; the caller frees them
    size_t count;
} counter_series;

counter_series counters_series(const profile *p, recording_counter_kind kind);

/// Some neighbouring points as one.
typedef struct {
    counter_point sum; // with the time of the last
    double lowest, highest;
    double value; // the mean of a rate, or the last of a level
} counter_group;

/// Takes the points from `*next` on that are not after `end`, and moves it past them. False if
/// there are none.
bool counters_group(const counter_series *series, size_t *next, uint64_t end, counter_group *group);

typedef struct {
    uint64_t from, to;
} counter_range;

/// The times of the first and the last reading that count.
counter_range counters_range(const profile *p);

/// Whether the memory outside the managed heap has grown by more than a healthy program's does.
/// Gives its first and last reading.
bool counters_find_outside_growth(const profile *p, counter_point *first, counter_point *last);

#endif
