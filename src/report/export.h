// What the writers of pages and of other tools' formats share.
#ifndef CAMEO_REPORT_EXPORT_H
#define CAMEO_REPORT_EXPORT_H

#include "report/profile.h"

/// A copy of an event's samples, by thread and then by time. The caller frees it.
profile_sample *export_samples_by_thread(const profile_event *event);

/// How many of the `count` samples at `samples` are of the first one's thread.
size_t export_thread_run(const profile_sample *samples, size_t count);

/// The functions of one stack, root first. Start it zeroed, use it again, and free `functions`.
typedef struct {
    uint32_t *functions;
    size_t depth, capacity;
} export_path;

void export_find_path(const profile *p, uint32_t stack, export_path *path);

/// The text of report_write_caveats, each line ended by a NUL, and an empty line last. The caller
/// frees it.
char *export_caveats(const profile *p, recording_event event);

typedef struct {
    char text[160];
} export_label;

/// "Name (tid)".
export_label export_thread_label(const profile *p, uint32_t thread);

/// The command that was profiled, or else the recording's path.
const char *export_title(const profile *p);

#endif
