// The output formats of `cameo report`: one file each, and one line in format.c's table.
#ifndef CAMEO_REPORT_OUTPUT_FORMAT_H
#define CAMEO_REPORT_OUTPUT_FORMAT_H

#include "report/model/writer.h"

typedef struct {
    const char *name;
    const char *extensions[3]; // endings of OUT that choose it; the longest match wins
    report_writer *write;
    bool lines;  // shows files and lines
    bool binary; // is never sent to a terminal
    bool spans;  // can show the gc and jit events, which have no stacks
    bool losses; // shows what was lost, which otherwise goes to standard error
} report_format;

/// Ends with a format that has no name.
extern const report_format report_formats[];

/// NULL if there is none.
const report_format *report_format_named(const char *name);
const report_format *report_format_for_path(const char *path);

#endif
