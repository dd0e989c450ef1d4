// Finds a source file, and reads its lines in order.
#ifndef CAMEO_REPORT_SYMBOLS_SOURCE_FILE_H
#define CAMEO_REPORT_SYMBOLS_SOURCE_FILE_H

#include "report/model/profile.h"

#include <limits.h>
#include <stdio.h>

typedef enum {
    SOURCE_MISSING,
    SOURCE_DIFFERENT, // a file is at `path`, but not the one that was compiled: it gives no lines
    SOURCE_MATCHING,
    SOURCE_UNCHECKED, // there is no checksum
    SOURCE_EMBEDDED,
} source_state;

typedef struct {
    source_state state;
    char path[PATH_MAX];
    bool moved; // from where it was compiled, to under the current folder
    bool is_csharp;
    byte_range file, inflated, text;
    char *converted;
    uint32_t next_line; // that `text` starts with
} source_file;

/// Takes the text from the PDB if that holds it. Otherwise looks at the document's path, then at
/// ever shorter endings of it under the current folder, for a file with its checksum.
source_file source_open(const profile_document *document);
void source_close(source_file *source);

/// The text of a line after the last one read, from 1. False past the end.
bool source_read_line(source_file *source, uint32_t line, byte_range *text);

/// Writes a line's text so that it is safe on a terminal, cut at 400 bytes, and a line break.
void source_write_line(FILE *out, byte_range text);

#endif
