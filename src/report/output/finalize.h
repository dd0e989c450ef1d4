// Completes a recording that the agent has closed: adds symbols, and writes the page and summary.
#ifndef CAMEO_REPORT_OUTPUT_FINALIZE_H
#define CAMEO_REPORT_OUTPUT_FINALIZE_H

#include "report/model/profile.h"

#include <stdio.h>

/// For a program that a signal ended, of which the runtime does not notify a profiler. If the
/// recording has no end, gives it one and a note, so that it is not taken for a damaged one.
void report_mark_interrupted(const char *path);

typedef enum {
    REPORT_FINISHED,
    REPORT_UNREADABLE,
    REPORT_PAGE_FAILED, // all the rest was done
} report_outcome;

typedef struct {
    bool physical;         // as in profile_options
    uint32_t named_events; // as for report_write_summary
    int pid;               // as the command knows it, which a container's program does not
} report_view;

/// Adds the names of native functions to the recording at `path`, so that it can be read on another
/// machine; writes its summary to `out`, and its HTML page to `page`, with mode 0600. Either may be
/// NULL. Fills `error` unless it finished.
report_outcome report_finalize(const char *path, const char *page, report_view view, FILE *out,
                               report_error *error);

#endif
