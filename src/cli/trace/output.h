// Opens the file or stream that a trace is written to as it happens.
#ifndef CAMEO_CLI_TRACE_OUTPUT_H
#define CAMEO_CLI_TRACE_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

typedef struct cli_output {
    FILE *file;
    bool is_stream; ///< A pipe, a device or one of our own descriptors: writing replaces nothing.
    const char *created; ///< The file's path, if it is new.
} cli_output;

/// Opens a file to write, making it readable by us alone if it is new. What it holds is kept until
/// cli_output_truncate, so that a failure to start loses nothing. Returns NULL, or why it failed.
const char *cli_output_open(const char *path, cli_output *output);
void cli_output_truncate(const cli_output *output);

/// Whether what is written to `file` is kept on a disk.
bool cli_output_is_regular(FILE *file);

/// Whether `file` is a pipe that has lost its reader. False if only a write could tell.
bool cli_output_has_no_reader(FILE *file);

#endif
