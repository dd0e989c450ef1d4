// Opens links, pipes and descriptors that are given as file names, on Linux.
#include "util/command/user_file.h"

#include "util/command/memory.h"
#include "util/command/str.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

enum {
    RETRY_MS = 20,
    MAX_RETRIES = 250, // as user_file_error says
    MAX_LINKS = 40,
};

static void make_blocking(int fd)
{
    (void)fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) & ~O_NONBLOCK);
}

static bool is_named_pipe(int fd)
{
    struct stat status;
    struct statfs system;
    return fstat(fd, &status) == 0 && S_ISFIFO(status.st_mode) && fstatfs(fd, &system) == 0 &&
           system.f_type != PIPEFS_MAGIC;
}

// A read from a pipe that has no writer gives an end of file; from one whose writer has not written
// yet, an error.
static bool await_writer(FILE *pipe)
{
    for (int i = 0; i < MAX_RETRIES; i++) {
        int first = getc(pipe);
        if (first != EOF)
            return ungetc(first, pipe) != EOF;
        bool has_writer = ferror(pipe);
        clearerr(pipe);
        if (has_writer || poll(&(struct pollfd){fileno(pipe), POLLIN, 0}, 1, RETRY_MS) > 0)
            return true;
    }
    return false;
}

FILE *user_file_read(const char *path)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    FILE *file = memory_check(fdopen(fd, "rb"));
    if (is_named_pipe(fd) && !await_writer(file)) {
        (void)fclose(file);
        errno = ENXIO;
        return NULL;
    }
    make_blocking(fd);
    return file;
}

// The descriptor that /dev/fd/N and its like stand for, or -1.
static int descriptor_named(const char *path)
{
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        if (!str_starts_with(path, folders[i]))
            continue;
        const char *number = path + strlen(folders[i]);
        size_t digits = strspn(number, "0123456789");
        if (digits > 0 && digits < 10 && !number[digits])
            return (int)strtol(number, NULL, 10);
    }
    return -1;
}

// Stops at the name of a descriptor, if `to_descriptor`.
static char *follow(const char *path, bool to_descriptor)
{
    char *current = str_copy(path), target[PATH_MAX];
    for (int i = 0; i < MAX_LINKS && !(to_descriptor && descriptor_named(current) >= 0); i++) {
        ssize_t length = readlink(current, target, sizeof target);
        if (length <= 0)
            break;
        const char *slash = *target == '/' ? NULL : strrchr(current, '/');
        int folder_length = slash ? (int)(slash + 1 - current) : 0;
        char *next = str_format("%.*s%.*s", folder_length, current, (int)length, target);
        free(current);
        current = next;
    }
    return current;
}

static int descriptor_behind(const char *path)
{
    char *end = follow(path, true);
    int fd = descriptor_named(end);
    free(end);
    return fd;
}

bool user_file_is_stream(const char *path)
{
    struct stat status;
    return descriptor_behind(path) >= 0 ||
           (stat(path, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode)));
}

int user_file_open_stream(const char *path)
{
    // Opening it anew would write over the start of a file that the shell opened for appending.
    int own = descriptor_behind(path);
    if (own >= 0 && (fcntl(own, F_GETFL) & O_ACCMODE) == O_RDONLY) {
        errno = EBADF;
        return -1;
    }
    if (own >= 0)
        return fcntl(own, F_DUPFD_CLOEXEC, 0);
    for (int i = 0;; i++) {
        int fd = open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
        if (fd >= 0)
            make_blocking(fd);
        if (fd >= 0 || errno != ENXIO || i == MAX_RETRIES)
            return fd;
        poll(NULL, 0, RETRY_MS);
    }
}

char *user_file_follow(const char *path)
{
    // The kernel refuses a loop, and another user's link in a shared folder.
    struct stat status;
    return stat(path, &status) == 0 || errno == ENOENT ? follow(path, false) : NULL;
}

const char *user_file_error(int error)
{
    return error == ENXIO ? "nothing opened its other end in 5 s" : strerror(error);
}
