// The status file is a plain file, which the program does not inherit. Opens cannot be watched.
#include "cli/load/evidence.h"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

FILE *cli_status_file_make(const char *path)
{
    int fd = _open(path, _O_RDWR | _O_CREAT | _O_EXCL | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    return fd < 0 ? NULL : _fdopen(fd, "r");
}

int cli_watch_for_open(const char *path)
{
    (void)path;
    return -1;
}

bool cli_was_opened(int watch)
{
    (void)watch;
    return true;
}
