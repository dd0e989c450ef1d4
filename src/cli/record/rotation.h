// `cameo record --rotate`: a file for each interval, of which the newest stay.
#ifndef CAMEO_CLI_RECORD_ROTATION_H
#define CAMEO_CLI_RECORD_ROTATION_H

#include "recording/records.h"

#include <stdbool.h>

typedef struct {
    const char *stem; ///< The files are STEM.TIME.PID.cameo.
    const char *folder;
    size_t keep;
    size_t written, failed;
    bool is_failing;
    struct text_pool *text;
    const char **programs; ///< Those that this run has recorded.
    size_t program_count;
    struct rotated_file *files; ///< What the folder held at the last listing, by name.
    size_t file_count;
} record_rotation;

/// `path` is that of -o, or NULL. Checks that files can be made there, and explains if not. Close
/// `rotation` either way.
bool record_rotation_open(record_rotation *rotation, const char *path, size_t keep);

/// Writes the recording, and then removes the oldest recordings that have such names and are of a
/// program that this run has recorded, an earlier run's too.
void record_rotation_add(record_rotation *rotation, byte_range recording, int pid);

/// Says where the files are. False if every one failed.
bool record_rotation_finish(const record_rotation *rotation);

void record_rotation_close(record_rotation *rotation);

#endif
