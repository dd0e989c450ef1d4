// The output formats that other tools read.
#ifndef CAMEO_REPORT_EXPORT_FORMATS_H
#define CAMEO_REPORT_EXPORT_FORMATS_H

#include "report/model/diff.h"
#include "report/model/writer.h"

report_writer report_write_collapsed, report_write_pprof, report_write_speedscope,
    report_write_timeline;
diff_writer diff_write_collapsed;

/// For a profile that was loaded with its heap's graph, if that is small enough for the format.
report_writer report_write_gcdump;
bool report_fits_gcdump(const profile *p, report_error *error);

#endif
