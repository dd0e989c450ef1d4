// create.h on Linux.
#include "recording/create.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

// In a container the program has the same pid at every restart.
enum {
    MOST_TRIES = 100000
};

static const char *extension_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : strchr(name, '\0');
}

int recording_create(const char *path, int pid, char chosen[RECORDING_PATH_SIZE])
{
    const char *extension = extension_of(path);
    for (int attempt = 0; attempt < MOST_TRIES; attempt++) {
        char tag[32] = "";
        if (attempt > 0)
            (void)snprintf(tag, sizeof tag, attempt == 1 ? ".%d" : ".%d-%d", pid, attempt);
        if (snprintf(chosen, RECORDING_PATH_SIZE, "%.*s%s%s", (int)(extension - path), path, tag,
                     extension) >= RECORDING_PATH_SIZE) {
            errno = ENAMETOOLONG;
            return -1;
        }
        int fd = open(chosen, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (fd >= 0 || errno != EEXIST)
            return fd;
    }
    return -1;
}
