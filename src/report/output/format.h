// The output formats of `cameo report`: one file each, and one line in format.c's table.
#ifndef CAMEO_REPORT_OUTPUT_FORMAT_H
#define CAMEO_REPORT_OUTPUT_FORMAT_H

#include "report/model/profile.h"

#include <stdio.h>

typedef struct {
    recording_event event; // was recorded; a format that holds every event opens on this one
    bool event_chosen;     // by the user, not by default
    size_t limit;          // the most rows of a table; 0 for all
    double min_percent;    // the smallest branch of a tree
    const char *function;  // whose lines to list
    FILE *remarks;         // for a line on what a format had to leave out; or NULL
} report_options;

/// The caller checks `out` for errors afterwards.
typedef void report_writer(FILE *out, const profile *p, const report_options *options);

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

report_writer report_write_top, report_write_tree, report_write_collapsed;
report_writer report_write_html, report_write_pprof, report_write_speedscope, report_write_timeline;

#endif
