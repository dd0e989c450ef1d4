// Creates the ring's memory as a sealed memfd: neither side can shrink it, which would fault the
// other.
#include "ipc/trace_ring.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/memfd.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef F_ADD_SEALS // glibc has these from 2.27
#define F_ADD_SEALS 1033
#define F_SEAL_SEAL 1
#define F_SEAL_SHRINK 2
#define F_SEAL_GROW 4
#endif

int trace_ring_create(void)
{
    // The call is older than glibc's wrapper for it.
    int fd = (int)syscall(SYS_memfd_create, "cameo-trace", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (fd < 0 || (ftruncate(fd, (off_t)trace_ring_memory_size()) == 0 &&
                   fcntl(fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0))
        return fd;
    int error = errno;
    close(fd);
    errno = error;
    return -1;
}

bool trace_ring_map(trace_ring *ring, int fd)
{
    struct stat file;
    if (fstat(fd, &file) != 0)
        return false;
    if ((size_t)file.st_size != trace_ring_memory_size()) {
        errno = EINVAL;
        return false;
    }
    void *memory = mmap(NULL, trace_ring_memory_size(), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    *ring = (trace_ring){.shared = memory == MAP_FAILED ? NULL : memory};
    return ring->shared != NULL;
}

void trace_ring_unmap(trace_ring *ring)
{
    if (ring->shared)
        munmap(ring->shared, trace_ring_memory_size());
    ring->shared = NULL;
}
