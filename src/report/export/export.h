// What the writers of pages and of other tools' formats share.
#ifndef CAMEO_REPORT_EXPORT_EXPORT_H
#define CAMEO_REPORT_EXPORT_EXPORT_H

#include "report/model/profile.h"

size_t export_depth(const profile *p, uint32_t stack);

/// The functions of one stack, root first. Start it zeroed, use it again, and free `functions`.
typedef struct {
    uint32_t *functions;
    size_t depth, capacity;
} export_path;

void export_find_path(const profile *p, uint32_t stack, export_path *path);

/// Each stack's place in a walk of them all, depth first. In that order neighbours share most of
/// their callers, which are then in the cache, and in gzip's window. The caller frees it.
uint32_t *export_rank_stacks(const profile *p);

typedef struct {
    char text[200];
} export_track_name;

/// "Name (tid)".
export_track_name export_thread_name(const profile *p, uint32_t thread);

/// `name`, an event's or a thread's, with the rate of downsampling if there was any.
export_track_name export_downsampled_name(const char *name, size_t stride);

enum {
    EXPORT_FRAME_GROWTH = 4 // bytes written for each one of the name, its NUL included
};

/// Writes a frame of a collapsed stack and a semicolon at `to`, and returns the end.
char *export_put_frame(char *to, const char *name);

/// The command that was profiled, or else the recording's path.
const char *export_title(const profile *p);

#endif
