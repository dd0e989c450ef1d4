// Implements the channel as a Unix socket that keeps message bounds. Calls libc only.
#include "ipc/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int))];
} one_descriptor;

static int close_keeping_errno(int fd)
{
    int error = errno;
    if (fd >= 0)
        close(fd);
    errno = error;
    return -1;
}

// A socket address holds 107 bytes, so a longer path is reached through its open directory, which
// is left in `*directory`.
static bool make_address(const char *path, struct sockaddr_un *address, int *directory)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    const int capacity = (int)sizeof address->sun_path;
    if (snprintf(address->sun_path, (size_t)capacity, "%s", path) < capacity)
        return true;

    char parent[PATH_MAX];
    const char *name = strrchr(path, '/');
    errno = ENAMETOOLONG;
    if (!name || name - path >= PATH_MAX)
        return false;
    (void)snprintf(parent, sizeof parent, "%.*s", (int)(name - path), path);
    *directory = open(parent, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (*directory < 0)
        return false;
    return snprintf(address->sun_path, (size_t)capacity, "/proc/self/fd/%d%s", *directory, name) <
           capacity;
}

static int open_socket(const char *path, bool listening)
{
    int fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0)
        return -1;

    struct sockaddr_un address;
    const struct sockaddr *generic = (const struct sockaddr *)&address;
    int directory = -1;
    bool ok = make_address(path, &address, &directory);
    if (ok && listening)
        ok = bind(fd, generic, sizeof address) == 0 && listen(fd, SOMAXCONN) == 0;
    else if (ok)
        ok = connect(fd, generic, sizeof address) == 0;
    close_keeping_errno(directory);
    return ok ? fd : close_keeping_errno(fd);
}

static int identify(int fd, channel_peer *peer)
{
    struct ucred credentials;
    socklen_t size = sizeof credentials;
    if (fd < 0 || getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &credentials, &size) != 0)
        return close_keeping_errno(fd);
    *peer = (channel_peer){.pid = credentials.pid,
                           .is_trusted = credentials.uid == 0 || credentials.uid == geteuid()};
    return fd;
}

int channel_listen(const char *path)
{
    return open_socket(path, true);
}

int channel_accept(int listener, channel_peer *peer)
{
    return identify(accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK), peer);
}

int channel_connect(const char *path, channel_peer *peer)
{
    return identify(open_socket(path, false), peer);
}

bool channel_send(int channel, channel_kind kind, const char *text, int file)
{
    char packet[1 + CHANNEL_MAX_TEXT + 1];
    (void)snprintf(packet, sizeof packet, "%c%s", (char)kind, text ? text : "");
    struct iovec part = {.iov_base = packet, .iov_len = strlen(packet)};
    struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1};

    one_descriptor control;
    if (file >= 0) {
        memset(&control, 0, sizeof control);
        control.header.cmsg_len = CMSG_LEN(sizeof file);
        control.header.cmsg_level = SOL_SOCKET;
        control.header.cmsg_type = SCM_RIGHTS;
        memcpy(CMSG_DATA(&control.header), &file, sizeof file);
        message.msg_control = &control;
        message.msg_controllen = sizeof control;
    }
    return sendmsg(channel, &message, MSG_NOSIGNAL | MSG_DONTWAIT) > 0;
}

channel_result channel_receive(int channel, int timeout_ms, channel_message *message)
{
    struct pollfd wait = {.fd = channel, .events = POLLIN};
    if (poll(&wait, 1, timeout_ms) <= 0)
        return CHANNEL_TIMED_OUT;

    char kind = 0;
    struct iovec parts[] = {{&kind, 1}, {message->text, CHANNEL_MAX_TEXT}};
    one_descriptor control;
    // Room for exactly one descriptor: the kernel closes any more that the peer sends.
    struct msghdr packet = {.msg_iov = parts,
                            .msg_iovlen = 2,
                            .msg_control = &control,
                            .msg_controllen = CMSG_LEN(sizeof(int))};
    ssize_t size = recvmsg(channel, &packet, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
    // A peer that closes with a message unread resets the channel once; its last messages follow.
    if (size < 0 && (errno == EAGAIN || errno == EINTR || errno == ECONNRESET))
        return CHANNEL_TIMED_OUT;
    if (size <= 0)
        return CHANNEL_CLOSED;

    message->kind = (channel_kind)kind;
    message->text[size - 1] = '\0';
    message->file = -1;
    const struct cmsghdr *header = CMSG_FIRSTHDR(&packet);
    if (header && header->cmsg_type == SCM_RIGHTS && header->cmsg_len == CMSG_LEN(sizeof(int)))
        memcpy(&message->file, CMSG_DATA(header), sizeof(int));
    return CHANNEL_RECEIVED;
}
