// The text reports of a heap snapshot. `limit` is the most rows of a table, or 0 for all.
#ifndef CAMEO_REPORT_TEXT_HEAP_H
#define CAMEO_REPORT_TEXT_HEAP_H

#include "report/model/diff.h"
#include "report/model/writer.h"

/// The largest retainers, the types and the generations.
void report_write_heap(FILE *out, const profile *p, size_t limit);

/// The same in few enough lines for one screen.
void report_write_heap_summary(FILE *out, const profile *p);

/// What keeps the objects of `options->type` alive.
report_writer report_write_paths;

/// Whether `options->type` names one type, or is a pattern that matches some.
bool report_has_paths(const profile *p, const report_options *options, report_error *error);

/// What grew and shrank, by retainer and by type.
diff_writer diff_write_heap;

#endif
