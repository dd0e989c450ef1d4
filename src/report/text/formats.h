// The output formats that are text for a terminal.
#ifndef CAMEO_REPORT_TEXT_FORMATS_H
#define CAMEO_REPORT_TEXT_FORMATS_H

#include "report/model/diff.h"
#include "report/model/writer.h"

report_writer report_write_top, report_write_tree;
diff_writer diff_write_top;

typedef struct {
    char amount[40]; // "+1.20 s"
    char share[40];  // of the total before: "+12.0%"
} diff_change_text;

diff_change_text diff_describe(const diff *d, const double values[DIFF_SIDES]);

#endif
