// Opens a report's output: a stream, or a file that a failure leaves as it was.
#ifndef CAMEO_REPORT_OUTPUT_OUTPUT_H
#define CAMEO_REPORT_OUTPUT_OUTPUT_H

#include "report/model/profile.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    const char *path;
    char *temporary, *target; // the file's name for now, and in the end; NULL for a stream
} report_output;

/// Opens `path`, or standard output if that is NULL or "-". Refuses a file that is neither empty
/// nor an earlier report. A new file has mode 0600, like its recording, and replaces an old one
/// only once it is closed whole. Links are followed, and stay links. What looks like collapsed
/// stacks is replaced only if the new report `is_collapsed` too.
bool report_output_open(report_output *output, const char *path, bool is_collapsed,
                        report_error *error);

/// The same for a name that the user did not give. It is never a stream, and may replace a page
/// but no other report.
bool report_output_replace(report_output *output, const char *path, report_error *error);

/// Removes the file that is being written, if any. For a signal handler, before the command ends.
void report_output_discard(void);

bool report_output_close(report_output *output, report_error *error);

#endif
