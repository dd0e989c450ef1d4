// Finds a process's diagnostics socket, sends it a request and reads the reply.
#include "cli/base/system.h"
#include "cli/process/diagnostics.h"
#include "cli/process/proc.h"
#include "cli/process/target_files.h"
#include "util/command/str.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    MAX_ADDRESS = sizeof(((struct sockaddr_un *)0)->sun_path) - 1
};

/// The path that the runtime gives its socket, before it cuts that to fit an address.
static char *default_path(const cli_process *process)
{
    const char *folder = process->temp_folder;
    return str_format("%s%sdotnet-diagnostic-%d-%" PRIu64 "-socket", folder,
                      folder[strlen(folder) - 1] == '/' ? "" : "/", process->inner_pid,
                      process->start_key);
}

static bool holds_socket(const cli_process *process, const char *inode)
{
    char wanted[64], link[64];
    int length = snprintf(wanted, sizeof wanted, "socket:[%s]", inode);
    DIR *folder = opendir(cli_proc_path_of(process->pid, "fd").text);
    bool found = false;
    for (const struct dirent *entry; folder && !found && (entry = readdir(folder));)
        found = readlinkat(dirfd(folder), entry->d_name, link, sizeof link) == length &&
                memcmp(link, wanted, (size_t)length) == 0;
    if (folder)
        closedir(folder);
    return found;
}

/// Asks the kernel where the process listens. The expected name misses a program that set TMPDIR
/// itself, one that sees another /proc or clock than we do, and a name cut to fit an address.
static char *find_bound_path(const cli_process *process, const char *expected)
{
    char line[512], inode[24], name[64];
    FILE *table = fopen(cli_proc_path_of(process->pid, "net/unix").text, "re");
    snprintf(name, sizeof name, "dotnet-diagnostic-%d-", process->inner_pid);
    char *found = NULL;
    while (table && !found && fgets(line, sizeof line, table)) {
        int start = 0;
        line[strcspn(line, "\n")] = '\0';
        if (sscanf(line, "%*s %*s %*s %*s %*s %*s %23s %n", inode, &start) != 1)
            continue;
        const char *path = line + start;
        bool is_cut = strlen(path) == MAX_ADDRESS && strncmp(path, expected, MAX_ADDRESS) == 0;
        if ((is_cut || strstr(path, name)) && holds_socket(process, inode))
            found = str_copy(path);
    }
    if (table)
        fclose(table);
    return found;
}

/// A descriptor for the socket's file, or -1.
static int open_socket_file(const cli_process *process, cli_diagnostics_state *state)
{
    char *expected = default_path(process), *bound = NULL;
    int fd = cli_target_open(process, expected, O_PATH | O_NOFOLLOW);
    if (fd < 0 && (bound = find_bound_path(process, expected)))
        fd = cli_target_open(process, bound, O_PATH | O_NOFOLLOW);
    *state = fd >= 0                          ? CLI_DIAGNOSTICS_OPEN
             : bound                          ? CLI_DIAGNOSTICS_DELETED
             : strlen(expected) > MAX_ADDRESS ? CLI_DIAGNOSTICS_PATH_TOO_LONG
                                              : CLI_DIAGNOSTICS_ABSENT;
    free(bound);
    free(expected);
    return fd;
}

cli_diagnostics_state cli_diagnostics_check(const cli_process *process)
{
    cli_diagnostics_state state;
    int fd = open_socket_file(process, &state);
    if (fd >= 0)
        close(fd);
    return state;
}

static int connect_to(const cli_process *process, int channel)
{
    cli_diagnostics_state state;
    int file = open_socket_file(process, &state);
    if (file < 0)
        return ENOENT;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d", file);
    int error = connect(channel, (struct sockaddr *)&address, sizeof address) == 0 ? 0 : errno;
    close(file);
    if (error)
        return error;

    // The name is predictable and its folder is often world-writable.
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (getsockopt(channel, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0)
        return errno;
    return peer.pid == process->pid ? 0 : EPERM;
}

static int wait_for(int channel, short event, uint64_t deadline)
{
    int ready = poll(&(struct pollfd){channel, event, 0}, 1, cli_ms_until(deadline));
    return ready > 0 ? 0 : ready == 0 ? ETIMEDOUT : errno;
}

static int count_transfer(ssize_t result, size_t *done)
{
    if (result > 0)
        *done += (size_t)result;
    return result > 0 || (result < 0 && errno == EAGAIN) ? 0 : EPIPE;
}

int cli_diagnostics_exchange(const cli_process *process, const uint8_t *request, size_t size,
                             uint8_t *reply, size_t reply_size, uint32_t timeout_ms)
{
    uint64_t deadline = cli_now_ns() + (uint64_t)timeout_ms * 1000000;
    int channel = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (channel < 0)
        return errno;
    int error = connect_to(process, channel);
    for (size_t done = 0; !error && done < size;)
        if (!(error = wait_for(channel, POLLOUT, deadline)))
            error = count_transfer(send(channel, request + done, size - done, MSG_NOSIGNAL), &done);
    for (size_t done = 0; !error && done < reply_size;)
        if (!(error = wait_for(channel, POLLIN, deadline)))
            error = count_transfer(recv(channel, reply + done, reply_size - done, 0), &done);
    close(channel);
    return error;
}
