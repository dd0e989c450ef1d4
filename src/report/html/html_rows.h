// The samples of one event as the page reads them: summed by stack, thread and slice of time.
#ifndef CAMEO_REPORT_HTML_HTML_ROWS_H
#define CAMEO_REPORT_HTML_HTML_ROWS_H

#include "report/model/profile.h"
#include "util/command/json.h"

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
    uint32_t stack, thread;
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

/// A row's stack is one of `p`'s. A waiting sample loses its [waiting] leaf, and has part 1.
html_rows html_sum_rows(const profile *p, recording_event event, html_buckets buckets);

/// Writes the member "rows".
void html_write_rows(json *j, const html_row *rows, size_t count, bool holders);

#endif
