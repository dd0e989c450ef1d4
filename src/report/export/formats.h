// The output formats that other tools read.
#ifndef CAMEO_REPORT_EXPORT_FORMATS_H
#define CAMEO_REPORT_EXPORT_FORMATS_H

#include "report/model/diff.h"
#include "report/model/writer.h"

report_writer report_write_collapsed, report_write_pprof, report_write_speedscope,
    report_write_timeline;
diff_writer diff_write_collapsed;

#endif
