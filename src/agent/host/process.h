// Describes the process at the head of its recording.
#ifndef CAMEO_AGENT_HOST_PROCESS_H
#define CAMEO_AGENT_HOST_PROCESS_H

#include "recording/writer.h"

#include <stdbool.h>
#include <stddef.h>

/// Takes the present moment as the recording's start.
void process_describe(recording_writer *writer, const char *runtime_version, bool attached);

#define PROCESS_COMMAND_LINE_SIZE (256 << 10)

/// The whole command line, its words joined by spaces. False if it does not fit or cannot be read.
bool process_read_command_line(char *line, size_t size);

#endif
