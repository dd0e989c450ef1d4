// Opens a trace's output on Linux, where a lock on the file keeps a second cameo out.
#include "cli/trace/output.h"

#include "recording/create.h"
#include "util/command/str.h"
#include "util/command/user_file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int open_regular_output(const char *path, const char **created)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EPERM;
        return S_ISREG(status.st_mode) ? open(path, O_WRONLY | O_CLOEXEC) : -1;
    }
    const char *target = str_keep(user_file_follow(path));
    int fd = target ? open(target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
    *created = fd >= 0 ? target : NULL;
    return fd;
}

const char *cli_output_open(const char *path, cli_output *output)
{
    *output = (cli_output){.is_stream = user_file_is_stream(path)};
    struct stat status;
    if (!output->is_stream && stat(path, &status) == 0 && !(status.st_mode & 0222))
        return "it is read-only"; // which would not stop root
    int fd = output->is_stream ? user_file_open_stream(path)
                               : open_regular_output(path, &output->created);
    if (fd < 0)
        return user_file_error(errno);
    if (!output->is_stream && recording_is_in_use(fd)) {
        close(fd);
        return "it is still being written by another cameo";
    }
    if (!output->is_stream)
        recording_mark_in_use(fd);
    output->file = fdopen(fd, "w");
    return output->file ? NULL : strerror(errno);
}

void cli_output_truncate(const cli_output *output)
{
    int ignored = output->is_stream ? 0 : ftruncate(fileno(output->file), 0);
    (void)ignored;
}

bool cli_output_is_regular(FILE *file)
{
    struct stat status;
    return fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
}

bool cli_output_has_no_reader(FILE *file)
{
    struct pollfd output = {.fd = fileno(file)};
    return poll(&output, 1, 0) > 0 && output.revents & (POLLERR | POLLHUP);
}
