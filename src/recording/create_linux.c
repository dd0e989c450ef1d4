// Creates a recording's file under a free name, and marks it with a lock while it is written.
#include "recording/create.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifndef F_OFD_GETLK // glibc has these from 2.20
#define F_OFD_GETLK 36
#define F_OFD_SETLK 37
#endif

// In a container the program has the same pid at every restart.
enum {
    MAX_TRIES = 100000
};

static const char *extension_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : strchr(name, '\0');
}

// On a byte that no file has, and not by flock, which would make .NET refuse to read the file.
static struct flock mark(void)
{
    return (struct flock){
        .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = INT64_MAX - 1, .l_len = 1};
}

void recording_mark_in_use(int fd)
{
    struct flock lock = mark();
    (void)fcntl(fd, F_OFD_SETLK, &lock);
}

void recording_mark_finished(int fd)
{
    struct flock lock = mark();
    lock.l_type = F_UNLCK;
    (void)fcntl(fd, F_OFD_SETLK, &lock);
}

bool recording_is_in_use(int fd)
{
    struct flock lock = mark();
    return fcntl(fd, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

int recording_create(const char *path, int pid, char chosen[RECORDING_PATH_SIZE])
{
    const char *extension = extension_of(path);
    for (int attempt = 0; attempt < MAX_TRIES; attempt++) {
        char tag[32] = "";
        if (attempt > 0)
            (void)snprintf(tag, sizeof tag, attempt == 1 ? ".%d" : ".%d-%d", pid, attempt);
        if (snprintf(chosen, RECORDING_PATH_SIZE, "%.*s%s%s", (int)(extension - path), path, tag,
                     extension) >= RECORDING_PATH_SIZE) {
            errno = ENAMETOOLONG;
            return -1;
        }
        int fd = open(chosen, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (fd >= 0)
            recording_mark_in_use(fd);
        if (fd >= 0 || errno != EEXIST)
            return fd;
    }
    return -1;
}
