// What a reader must know before trusting a profile.
#ifndef CAMEO_REPORT_TEXT_CAVEATS_H
#define CAMEO_REPORT_TEXT_CAVEATS_H

#include "report/model/profile.h"

#include <stdio.h>

/// How far the samples fall short of the OS's CPU time, or 0 if chance could explain it.
uint64_t report_unsampled_time(const profile *p);

/// Whether it is known that nothing is missing. No format may say so otherwise.
bool report_lost_nothing(const profile *p);

/// The losses and notes that apply to `event` (all of them for RECORDING_EVENT_NONE), a line each.
void report_write_losses(FILE *out, const profile *p, recording_event event);

/// The same, then the reader's warnings.
void report_write_caveats(FILE *out, const profile *p, recording_event event);

/// That text with each line ended by a NUL, and an empty line last. The caller frees it.
char *report_caveat_lines(const profile *p, recording_event event);

#endif
