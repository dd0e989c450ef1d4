// Reaches another process's files through /proc/PID/root.
#include "cli/base/mapped_file.h"
#include "cli/base/message.h"
#include "cli/base/system.h"
#include "cli/process/proc.h"
#include "cli/process/target_files.h"
#include "util/command/file.h"
#include "util/command/str.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/fsuid.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

static void close_keeping_errno(int fd)
{
    int error = errno;
    close(fd);
    errno = error;
}

/// For kernels before 5.6: walks a component at a time, and follows neither links nor "..".
static int open_without_links(int start, const char *path, int flags)
{
    char *copy = str_copy(path), *rest = NULL;
    int at = openat(start, ".", O_PATH | O_CLOEXEC);
    for (char *component = strtok_r(copy, "/", &rest); component && at >= 0;) {
        char *next = strtok_r(NULL, "/", &rest);
        int folder = at;
        errno = EXDEV;
        at = strcmp(component, "..") == 0
                 ? -1
                 : openat(folder, component, O_NOFOLLOW | (next ? O_PATH | O_CLOEXEC : flags));
        close_keeping_errno(folder);
        component = next;
    }
    free(copy);
    return at;
}

static int open_within(int start, const char *path, int flags)
{
    struct open_how how = {.flags = (unsigned)flags,
                           .resolve = RESOLVE_IN_ROOT | RESOLVE_NO_MAGICLINKS};
    int fd = (int)syscall(SYS_openat2, start, path, &how, sizeof how);
    // Older seccomp filters return EPERM to calls that they do not know.
    bool unavailable = fd < 0 && (errno == ENOSYS || errno == EPERM || errno == EAGAIN);
    return unavailable ? open_without_links(start, path, flags) : fd;
}

int cli_target_open(const cli_process *process, const char *path, int flags)
{
    cli_proc_path link = cli_proc_path_of(process->pid, *path == '/' ? "root" : "cwd");
    int start = open(link.text, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (start < 0)
        return -1;
    flags |= O_CLOEXEC;
    int fd = process->has_own_files ? open_within(start, path, flags) : openat(start, path, flags);
    close_keeping_errno(start);
    return fd;
}

// Merely opening a device can have effects, and a container can make one under any name.
int cli_target_open_regular(const cli_process *process, const char *path)
{
    int handle = cli_target_open(process, path, O_PATH);
    if (handle < 0)
        return -1;
    char link[64];
    snprintf(link, sizeof link, "/proc/self/fd/%d", handle);
    int fd = file_open_regular(link);
    close(handle);
    return fd;
}

int cli_target_open_runtime(const cli_process *process)
{
    if (process->runtime_path)
        return cli_target_open_regular(process, process->runtime_path);
    return cli_open_for_mapping(cli_proc_path_of(process->pid, "exe").text);
}

bool cli_target_shares(const cli_process *process, const char *path)
{
    int fd = cli_target_open(process, path, O_PATH);
    if (fd < 0)
        return false;
    struct stat ours, theirs;
    bool same = fstat(fd, &theirs) == 0 && stat(path, &ours) == 0 && ours.st_dev == theirs.st_dev &&
                ours.st_ino == theirs.st_ino;
    close(fd);
    return same;
}

// Besides being safer, this is the only way to write to a file system of a user namespace in which
// root has no id.
void cli_target_switch_user(const cli_process *process)
{
    if (geteuid() == 0) {
        setfsgid(process->group);
        setfsuid(process->user);
    }
}

void cli_target_restore_user(void)
{
    int error = errno;
    setfsuid(geteuid());
    setfsgid(getegid());
    errno = error;
}

static bool allows_code(int fd)
{
    struct statvfs mount;
    return fstatvfs(fd, &mount) != 0 || !(mount.f_flag & ST_NOEXEC);
}

static int make_folder_in(const cli_process *process, int parent, const char *name)
{
    cli_target_switch_user(process);
    int fd = mkdirat(parent, name, 0700) == 0
                 ? openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
                 : -1;
    cli_target_restore_user();
    return fd;
}

bool cli_target_folder_make(const cli_process *process, bool for_code, cli_target_folder *folder)
{
    uint64_t secret = 0;
    if (!cli_random(&secret, sizeof secret))
        return false;
    char name[32];
    snprintf(name, sizeof name, "cameo-%016" PRIx64, secret);

    const char *const parents[] = {process->temp_folder, "/tmp", "/var/tmp", "/dev/shm"};
    for (size_t i = 0; i < sizeof parents / sizeof *parents; i++) {
        int parent = cli_target_open(process, parents[i], O_PATH | O_DIRECTORY);
        if (parent < 0)
            continue;
        int fd = !for_code || allows_code(parent) ? make_folder_in(process, parent, name) : -1;
        if (fd >= 0) {
            *folder = (cli_target_folder){str_permanent("%s/%s", parents[i], name), fd, parent};
            return true;
        }
        close(parent);
    }
    cli_error("process %d has no temporary folder that it can write to%s", process->pid,
              for_code ? " and load libraries from" : "");
    cli_fix("give it a writable %s%s", process->temp_folder,
            for_code ? " without noexec, or mount the library at the same path for it" : "");
    return false;
}

bool cli_target_folder_write(const cli_process *process, const cli_target_folder *folder,
                             const char *name, byte_range contents)
{
    cli_target_switch_user(process);
    int fd = openat(folder->fd, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0500);
    cli_target_restore_user();
    if (fd < 0)
        return false;
    size_t done = 0;
    for (ssize_t wrote; done < contents.size; done += (size_t)wrote)
        if ((wrote = write(fd, contents.data + done, contents.size - done)) <= 0)
            break;
    close_keeping_errno(fd);
    return done == contents.size;
}

void cli_target_folder_remove(cli_target_folder *folder, const char *name)
{
    unlinkat(folder->fd, name, 0);
    unlinkat(folder->parent_fd, strrchr(folder->path, '/') + 1, AT_REMOVEDIR);
    close(folder->fd);
    close(folder->parent_fd);
    *folder = (cli_target_folder){.fd = -1, .parent_fd = -1};
}
