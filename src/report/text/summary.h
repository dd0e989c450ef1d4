// What a reader must know before trusting a profile, and the few lines that end `cameo record`.
#ifndef CAMEO_REPORT_TEXT_SUMMARY_H
#define CAMEO_REPORT_TEXT_SUMMARY_H

#include "report/model/profile.h"

#include <stdio.h>

/// What was recorded, and how much of `event`, in a few lines.
void report_write_heading(FILE *out, const profile *p, recording_event event);

/// The `limit` functions with the most of `event` in themselves, after a blank line; 0 for all.
void report_write_table(FILE *out, const profile *p, recording_event event, size_t limit);

/// How far the samples fall short of the OS's CPU time, or 0 if chance could explain it.
uint64_t report_unsampled_time(const profile *p);

/// Whether it is known that nothing is missing. No format may say so otherwise.
bool report_lost_nothing(const profile *p);

/// The losses and notes that apply to `event` (all of them for RECORDING_EVENT_NONE), a line each.
void report_write_losses(FILE *out, const profile *p, recording_event event);

/// The same, then the reader's warnings.
void report_write_caveats(FILE *out, const profile *p, recording_event event);

/// The top methods of each recorded event, then all the caveats.
void report_write_summary(FILE *out, const profile *p);

#endif
