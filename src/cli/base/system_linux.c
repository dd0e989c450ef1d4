// The command's small system services, on Linux. Calls message.h and memory.h.
#include "cli/base/message.h"
#include "cli/base/system.h"
#include "recording/create.h"
#include "util/command/str.h"
#include "util/command/user_file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

int cli_open_for_mapping(const char *path)
{
    return open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
}

static int map_open_file(int fd, cli_contents *contents)
{
    struct stat file;
    if (fstat(fd, &file) != 0)
        return errno;
    if (!S_ISREG(file.st_mode))
        return S_ISDIR(file.st_mode) ? EISDIR : ENOEXEC;
    if (file.st_size == 0)
        return 0;
    void *bytes = mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (bytes == MAP_FAILED)
        return errno;
    *contents = (cli_contents){bytes, (size_t)file.st_size};
    return 0;
}

bool cli_map_file(int fd, cli_contents *contents)
{
    *contents = (cli_contents){(const uint8_t *)"", 0};
    if (fd < 0)
        return false;
    int error = map_open_file(fd, contents);
    close(fd);
    errno = error;
    return error == 0;
}

void cli_unmap_file(cli_contents *contents)
{
    if (contents->size > 0)
        munmap((void *)contents->bytes, contents->size);
    *contents = (cli_contents){0};
}

cli_binary cli_describe_self(void)
{
    return cli_describe_file(cli_open_for_mapping("/proc/self/exe"));
}

const char *cli_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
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
    if (watch < 0)
        return true;
    char events[256];
    bool opened = read(watch, events, sizeof events) > 0;
    close(watch);
    return opened;
}

char *cli_absolute_path(const char *path)
{
    return realpath(path, NULL);
}

char *cli_own_path(void)
{
    return realpath("/proc/self/exe", NULL);
}

char *cli_find_program(const char *name)
{
    if (strchr(name, '/'))
        return realpath(name, NULL);
    for (const char *folder = getenv("PATH"); folder && *folder;) {
        int length = (int)strcspn(folder, ":");
        char *path = str_format("%.*s%s%s", length, folder, length ? "/" : "", name);
        char *found = access(path, X_OK) == 0 ? realpath(path, NULL) : NULL;
        free(path);
        if (found)
            return found;
        folder += length + (folder[length] == ':');
    }
    return NULL;
}

const char *cli_temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

bool cli_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

void cli_remove_folder(const char *path)
{
    rmdir(path);
}

FILE *cli_create_file(const char *path)
{
    return fopen(path, "wx");
}

const char *cli_open_input(const char *path, FILE **file)
{
    return (*file = user_file_read(path)) ? NULL : user_file_error(errno);
}

static int open_regular_output(const char *path, char **created)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EPERM;
        return S_ISREG(status.st_mode) ? open(path, O_WRONLY | O_CLOEXEC) : -1;
    }
    char *target = user_file_follow(path);
    int fd = target ? open(target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
    if (fd >= 0)
        *created = target;
    else
        free(target);
    return fd;
}

const char *cli_open_private_output(const char *path, cli_output *output)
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

void cli_empty_output(const cli_output *output)
{
    int ignored = output->is_stream ? 0 : ftruncate(fileno(output->file), 0);
    (void)ignored;
}

bool cli_output_is_regular(FILE *file)
{
    struct stat status;
    return fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
}

bool cli_output_is_abandoned(FILE *file)
{
    struct pollfd output = {.fd = fileno(file)};
    return poll(&output, 1, 0) > 0 && output.revents & (POLLERR | POLLHUP);
}

bool cli_random(void *bytes, size_t size)
{
    if (getentropy(bytes, size) == 0)
        return true;
    cli_error("the system gave no random bytes: %s", strerror(errno));
    cli_fix("allow the getrandom system call");
    return false;
}

uint64_t cli_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t cli_unix_time_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void cli_sleep_ms(int ms)
{
    nanosleep(&(struct timespec){ms / 1000, ms % 1000 * 1000000L}, NULL);
}

int cli_create_thread(pthread_t *thread, void *(*job)(void *), void *argument)
{
    sigset_t all, old;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &old);
    int error = pthread_create(thread, NULL, job, argument);
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    return error;
}
