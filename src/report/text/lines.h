// `cameo report --lines`: a function's source, with each line's share of the samples.
#ifndef CAMEO_REPORT_TEXT_LINES_H
#define CAMEO_REPORT_TEXT_LINES_H

#include "report/model/writer.h"

/// Whether report_write_lines has anything to show. The profile was loaded with its lines.
bool report_has_lines(const profile *p, const report_options *options, report_error *error);

/// Lists the sampled functions that `options->function` names, the largest total first.
report_writer report_write_lines;

#endif
