// Marks an open file by setting its I/O signal to one of the agent's. A program cannot handle
// those, so it never sets them; and unlike an inode number, the mark distinguishes one eventfd from
// another.
#include "agent/base/descriptor.h"

#include "agent/base/signal_numbers.h"

#include <fcntl.h>
#include <stdatomic.h>

static atomic_bool is_unsupported; // by an emulated kernel

int descriptor_mark(int fd)
{
    if (fd >= 0 && fcntl(fd, F_SETSIG, SIGNAL_ON_ALTERNATE_STACK) != 0)
        is_unsupported = true;
    return fd;
}

bool descriptor_is_ours(int fd)
{
    return fd >= 0 && (is_unsupported || signal_is_for_sampling(fcntl(fd, F_GETSIG)));
}
