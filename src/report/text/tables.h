// The tables of `top` and of the summary, one source file each. Each comes after a blank line, and
// shows the `limit` largest rows, or all for 0.
#ifndef CAMEO_REPORT_TEXT_TABLES_H
#define CAMEO_REPORT_TEXT_TABLES_H

#include "report/model/profile.h"

#include <stdio.h>

/// Functions, by how much of `event` is in themselves.
void report_write_methods(FILE *out, const profile *p, recording_event event, size_t limit);

/// Pairs of a leaf and its site, for the events whose leaf is a type or a kind of wait. A site is
/// the newest managed frame outside .NET's own libraries. With snapshots, each has its recent
/// growth. In the logical view, each has its lines and routes.
void report_write_sites(FILE *out, const profile *p, recording_event event, size_t limit);

/// Routes or threads, as `key` says.
void report_write_labels(FILE *out, const profile *p, recording_event event, const char *key,
                         size_t limit);

/// The threads that held the locks that others waited for.
void report_write_holders(FILE *out, const profile *p, recording_event event, size_t limit);

/// A chart of the live heap over time.
void report_write_snapshots(FILE *out, const profile *p, recording_event event);

/// For the gc and jit events, which have spans of time in place of stacks: tables by generation and
/// reason, or by tier, and then the longest spans.
void report_write_span_tables(FILE *out, const profile *p, recording_event event, size_t limit);

/// One line on those spans: how many, how long in all, and the percentiles.
void report_write_span_totals(FILE *out, const profile *p, recording_event event);

#endif
