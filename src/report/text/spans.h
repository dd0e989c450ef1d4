// Text for the gc and jit events, which have spans of time in place of stacks.
#ifndef CAMEO_REPORT_TEXT_SPANS_H
#define CAMEO_REPORT_TEXT_SPANS_H

#include "report/model/profile.h"

#include <stdio.h>

/// One line: how many, how long in all, and the percentiles.
void report_write_span_totals(FILE *out, const profile *p, recording_event event);

/// Tables by generation and reason, or by tier; then the `limit` longest spans, or all for 0.
void report_write_span_tables(FILE *out, const profile *p, recording_event event, size_t limit);

#endif
