// The output formats that are text for a terminal.
#ifndef CAMEO_REPORT_TEXT_FORMATS_H
#define CAMEO_REPORT_TEXT_FORMATS_H

#include "report/model/diff.h"
#include "report/model/writer.h"

report_writer report_write_top, report_write_tree;
diff_writer diff_write_top;

/// Its table for the `request` event.
diff_writer diff_write_routes;

/// The source of the sampled functions that `options->function` names, the largest total first,
/// with each line's share of the samples.
report_writer report_write_lines;

/// Whether report_write_lines has anything to show. The profile was loaded with its lines.
bool report_has_lines(const profile *p, const report_options *options, report_error *error);

typedef struct {
    char amount[40]; // "+1.20 s"
    char share[40];  // of the total before: "+12.0%"
} diff_change_text;

diff_change_text diff_describe(const diff *d, const double values[DIFF_SIDES]);

#endif
