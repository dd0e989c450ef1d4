// On Windows the agent's descriptors are numbers of its own, which the program cannot close.
#include "agent/base/descriptor.h"

int descriptor_mark(int fd)
{
    return fd;
}

bool descriptor_is_ours(int fd)
{
    return fd >= 0;
}
