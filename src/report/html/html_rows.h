// The samples of one event as the page reads them: summed by stack, thread, group and slice of
// time.
#ifndef CAMEO_REPORT_HTML_HTML_ROWS_H
#define CAMEO_REPORT_HTML_HTML_ROWS_H

#include "report/html/html_groups.h"

/// The time that the filter kept, from `origin`, in `count` buckets, each of a round number of
/// nanoseconds.
typedef struct {
    uint64_t origin, width;
    uint32_t count;
} html_buckets;

/// The finest buckets that keep the page of `p` quick to open.
html_buckets html_choose_buckets(const profile *p);

/// viewer/profile.js describes the fields, as Rows.
typedef struct {
    uint32_t stack, other, thread, group;
    uint32_t holder; // one more than the thread's index; 0 for none
    uint16_t bucket, part;
    uint64_t value, count;
} html_row;

typedef struct {
    html_row *rows; // the caller frees them
    size_t count;
    uint32_t *snapshots; // for `live`, the buckets that have one; the caller frees them
    size_t snapshot_count;
} html_rows;

/// A row's stacks are `p`'s. A waiting sample loses its [waiting] leaf, and has part 1.
html_rows html_sum_rows(const profile *p, recording_event event, const html_groups *groups,
                        html_buckets buckets);

/// Whether an event's samples each belong to a thread.
static inline bool html_has_threads(recording_event event)
{
    return event != RECORDING_EVENT_REQUEST && event != RECORDING_EVENT_AWAIT &&
           event != RECORDING_EVENT_HEAP;
}

typedef struct {
    html_buckets buckets;
    bool is_unordered; // rows that differ only in time may come in any order
    html_rows result;
    index_map latest; // for each kind of row, the newest
} html_row_builder;

/// Adds `row`, with its value divided among the buckets of the `length` before `end`.
void html_spread_row(html_row_builder *rows, html_row row, uint64_t end, uint64_t length);

html_rows html_finish_rows(html_row_builder *rows);

/// Writes the member "rows", without the optional columns that are all zero.
void html_write_rows(json *j, const html_row *rows, size_t count);

#endif
