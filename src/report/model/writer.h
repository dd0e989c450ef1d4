// What every output format is given, to write a profile.
#ifndef CAMEO_REPORT_MODEL_WRITER_H
#define CAMEO_REPORT_MODEL_WRITER_H

#include "report/model/profile.h"

#include <stdio.h>

typedef struct {
    recording_event event; // was recorded; a format that holds every event opens on this one
    bool event_chosen;     // by the user, not by default
    size_t limit;          // the most rows of a table; 0 for all
    bool limit_chosen;
    double min_percent;   // the smallest branch of a tree
    const char *function; // whose lines to list
    const char *type;     // whose paths to list
    FILE *remarks;        // for a line on what a format had to leave out; or NULL
} report_options;

/// The caller checks `out` for errors afterwards.
typedef void report_writer(FILE *out, const profile *p, const report_options *options);

#endif
