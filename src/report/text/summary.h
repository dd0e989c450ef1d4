// The heading of a text report, and the few lines that end `cameo record`.
#ifndef CAMEO_REPORT_TEXT_SUMMARY_H
#define CAMEO_REPORT_TEXT_SUMMARY_H

#include "report/model/profile.h"

#include <stdio.h>

/// "1.20 s in 120 samples", or in so many requests.
void report_write_total(FILE *out, const profile *p, recording_event event);

/// What was recorded, and how much of `event`, in a few lines.
void report_write_heading(FILE *out, const profile *p, recording_event event);

/// Whether the event has samples with a route, for tables to show. The physical view shows none.
bool report_has_routes(const profile *p, recording_event event);

/// The top methods of each recorded event, then all the caveats. `named` has a bit for each event
/// that the user asked for: one that `request` turned on only explains the requests.
void report_write_summary(FILE *out, const profile *p, uint32_t named);

#endif
