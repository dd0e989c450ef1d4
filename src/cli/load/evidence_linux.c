// Watches the library with inotify. The status file is a pipe, so neither a full disk nor a limit
// on a file's size stops a report.
#include "cli/load/evidence.h"

#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PIPE_BYTES = 1 << 20 // for 40,000 processes; the kit drops a line that does not fit
};

FILE *cli_status_file_make(const char *path)
{
    int fd = mkfifo(path, 0600) == 0 ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    if (fd < 0)
        return NULL;
    (void)fchmod(fd, 0622);
    (void)fcntl(fd, F_SETPIPE_SZ, PIPE_BYTES);
    return fdopen(fd, "r");
}

int cli_watch_for_open(const char *path)
{
    int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watch >= 0 && inotify_add_watch(watch, path, IN_OPEN | IN_ONESHOT) < 0) {
        close(watch);
        return -1;
    }
    return watch;
}

bool cli_was_opened(int watch)
{
    char events[256];
    return watch < 0 || read(watch, events, sizeof events) > 0;
}
