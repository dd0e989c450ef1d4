// The counters in words and tables.
#ifndef CAMEO_REPORT_TEXT_COUNTERS_H
#define CAMEO_REPORT_TEXT_COUNTERS_H

#include "report/model/profile.h"

#include <stdio.h>

/// One line, with the main figures.
void report_write_counter_totals(FILE *out, const profile *p);

/// The findings, each counter's range, and at most `limit` rows over time, or all for 0.
void report_write_counter_tables(FILE *out, const profile *p, size_t limit);

/// What the counters show to be wrong, a sentence each; NULL if it is not so.
typedef struct {
    const char *throttling, *outside_growth;
} counter_findings;

/// `pid` is for the command that a finding suggests, or 0 if the process may be gone.
counter_findings report_counter_findings(const profile *p, int pid);

void report_write_counter_findings(FILE *out, const profile *p, int pid);

#endif
