// poll on Windows, for reading from pipes.
#ifndef CAMEO_POSIX_POLL_H
#define CAMEO_POSIX_POLL_H

#include <stddef.h>

enum {
    POLLIN = 1,
    POLLHUP = 2
};

struct pollfd {
    int fd;
    short events, revents;
};

/// A pipe that still awaits its client is not ready. Notices a change within 32 ms. An APC stands
/// for a signal: it ends the wait at once, with EINTR.
int poll(struct pollfd *waits, size_t count, int timeout_ms);

/// Sends `thread`, which is a HANDLE, such an APC.
void poll_interrupt(void *thread);

#endif
