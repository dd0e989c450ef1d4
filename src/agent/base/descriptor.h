// Distinguishes the agent's descriptors from the program's. A daemon may close what it did not
// open, and its next files then get those numbers: check a descriptor before each use that could
// harm a file. Safe in a signal handler.
#ifndef CAMEO_AGENT_BASE_DESCRIPTOR_H
#define CAMEO_AGENT_BASE_DESCRIPTOR_H

#include <stdbool.h>
#include <unistd.h>

/// Marks the open file as the agent's, and returns `fd`, which may be -1.
int descriptor_mark(int fd);

bool descriptor_is_ours(int fd);

/// Does nothing unless the descriptor is still the agent's.
static inline void descriptor_close(int fd)
{
    if (descriptor_is_ours(fd))
        close(fd);
}

#endif
