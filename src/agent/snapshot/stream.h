// Sends a snapshot's recording to the command, through the socket that it gave as the output. The
// command writes the file, so no disk can block the program, and the file's pages do not count
// against the program's memory limit. For one thread at a time. Calls libc only.
#ifndef CAMEO_AGENT_SNAPSHOT_STREAM_H
#define CAMEO_AGENT_SNAPSHOT_STREAM_H

#include "recording/writer.h"

#include <stdatomic.h>

/// In memory that a clone shares.
typedef struct {
    atomic_bool is_sending;
    _Atomic uint32_t sends, waits; ///< How many have begun. A wait is a fraction of a second.
    _Atomic int error;             ///< Of a send, or ETIMEDOUT. Set it to end the stream.
} stream_status;

/// NULL if the first bytes cannot be sent, or there is no memory.
recording_writer *stream_open(int socket, stream_status *status);

/// While the program is paused, all waits together may take only a few seconds more than the rest
/// of the pause. At other times each may take half a minute.
void stream_set_paused(bool is_paused);

#endif
