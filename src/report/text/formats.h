// The output formats that are text for a terminal.
#ifndef CAMEO_REPORT_TEXT_FORMATS_H
#define CAMEO_REPORT_TEXT_FORMATS_H

#include "report/model/writer.h"

report_writer report_write_top, report_write_tree;

#endif
