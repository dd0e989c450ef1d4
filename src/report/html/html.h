// The pages: one that holds the viewer and every event of a recording, and one for a comparison.
#ifndef CAMEO_REPORT_HTML_HTML_H
#define CAMEO_REPORT_HTML_HTML_H

#include "report/model/diff.h"
#include "report/model/writer.h"

report_writer report_write_html;
diff_writer diff_write_html;

#endif
