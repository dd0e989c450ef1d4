// Describes the process at the head of its recording.
#ifndef CAMEO_AGENT_PROCESS_H
#define CAMEO_AGENT_PROCESS_H

#include "recording/writer.h"

#include <stdbool.h>

/// Takes the present moment as the recording's start.
void process_describe(recording_writer *writer, const char *runtime_version, bool attached);

#endif
