// Finds a source file, and reads its lines in order.
#ifndef CAMEO_REPORT_SOURCE_H
#define CAMEO_REPORT_SOURCE_H

#include "recording/records.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    char path[PATH_MAX];
    bool moved;                 // from where it was compiled, to under the current folder
    recording_bytes file, text; // `file.data` is NULL if it was not found
    char *converted;
    uint32_t next_line; // that `text` starts with
} source_file;

/// Looks at `path`, then at ever shorter endings of it under the current folder.
source_file source_open(const char *path);
void source_close(source_file *source);

/// The text of a line after the last one read, from 1. False past the end.
bool source_read_line(source_file *source, uint32_t line, recording_bytes *text);

/// Writes a line's text so that it is safe on a terminal, cut at 400 bytes, and a line break.
void source_write_line(FILE *out, recording_bytes text);

#endif
