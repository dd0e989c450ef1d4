// Where a report goes: a file, written so that a failure spoils nothing that was there.
#ifndef CAMEO_REPORT_OUTPUT_H
#define CAMEO_REPORT_OUTPUT_H

#include "report/format.h"

typedef struct {
    FILE *file;
    const char *path;
    char *draft;
} report_output;

/// Opens `path`, or standard output if that is NULL or "-". A new file has mode 0600, like the
/// recording that it tells of, and takes the place of an old one only once it is closed whole.
bool report_output_open(report_output *output, const char *path, report_error *error);

/// The same for a name that the user did not give: a link or a pipe there is replaced, not used.
bool report_output_replace(report_output *output, const char *path, report_error *error);

bool report_output_close(report_output *output, report_error *error);

/// Opens, writes and closes.
bool report_write_file(const char *path, report_writer *write, const profile *p,
                       const report_options *options, report_error *error);

#endif
