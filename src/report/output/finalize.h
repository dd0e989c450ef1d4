// What `cameo record` does with a recording once the agent has let go of it.
#ifndef CAMEO_REPORT_OUTPUT_FINALIZE_H
#define CAMEO_REPORT_OUTPUT_FINALIZE_H

#include "report/model/profile.h"

#include <stdio.h>

/// For a program that was told to end, which the runtime does with no word to a profiler. If the
/// recording has no end, gives it one and a note, so that it is not taken for a damaged one.
void report_mark_interrupted(const char *path);

typedef enum {
    REPORT_FINISHED,
    REPORT_UNREADABLE,
    REPORT_PAGE_FAILED, // all the rest was done
} report_outcome;

/// Adds the names of native functions to the recording at `path`, so that it can be read on another
/// machine; writes its summary to `out`, and its HTML page to `page`, with mode 0600. Either may be
/// NULL. Fills `error` unless it finished.
report_outcome report_finish(const char *path, const char *page, FILE *out, report_error *error);

#endif
