// Copies from the socket to the file, and keeps the file's pages from filling a memory limit that
// the command may share with the program.
#include "cli/record/receiver.h"

#include "cli/base/message.h"
#include "cli/base/system.h"
#include "util/memory_room.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/vfs.h>
#include <unistd.h>

enum {
    BUFFER_SIZE = 256 << 10,
    CHECK_PERIOD = 4 << 20, // in bytes written
    MIN_ROOM = 32 << 20,
    AMPLE_ROOM = 512 << 20,
};

// The kernel can drop a disk's pages once they are written out, and a tmpfs's never.
static int check_room(int file, const cgroup *group)
{
    uint64_t room = memory_room(group);
    struct statfs system;
    if (room < MIN_ROOM && fstatfs(file, &system) == 0 &&
        (system.f_type == TMPFS_MAGIC || system.f_type == RAMFS_MAGIC))
        return ENOMEM;
    if (room < AMPLE_ROOM)
        sync_file_range(file, 0, 0, SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE);
    return 0;
}

static int write_all(int file, const char *data, size_t size)
{
    for (ssize_t written; size; data += written, size -= (size_t)written)
        if ((written = write(file, data, size)) <= 0)
            return written ? errno : EIO;
    return 0;
}

static void *receive(void *argument)
{
    record_receiver *it = argument;
    char buffer[BUFFER_SIZE];
    cgroup group = cgroup_find("memory");
    size_t unchecked = CHECK_PERIOD;
    for (ssize_t size; !it->error && (size = read(it->socket, buffer, sizeof buffer)) != 0;) {
        if (size < 0) {
            it->error = errno == EINTR ? 0 : errno;
            continue;
        }
        unchecked += (size_t)size;
        if (unchecked >= CHECK_PERIOD)
            it->error = check_room(it->file, &group);
        unchecked %= CHECK_PERIOD;
        if (!it->error)
            it->error = write_all(it->file, buffer, (size_t)size);
    }
    shutdown(it->socket, SHUT_RD); // after an error, the agent's next send fails
    return NULL;
}

int record_receiver_start(record_receiver *receiver, int file)
{
    int ends[2];
    if (ftruncate(file, 0) != 0 || lseek(file, 0, SEEK_SET) != 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        cli_error("cannot prepare to receive the snapshot: %s", strerror(errno));
        return -1;
    }
    *receiver = (record_receiver){.file = file, .socket = ends[0]};
    receiver->is_running = cli_start_thread(&receiver->thread, receive, receiver);
    if (receiver->is_running)
        return ends[1];
    close(ends[0]);
    close(ends[1]);
    return -1;
}

int record_receiver_finish(record_receiver *receiver)
{
    if (receiver->is_running) {
        shutdown(receiver->socket, SHUT_RD);
        pthread_join(receiver->thread, NULL);
        close(receiver->socket);
        receiver->is_running = false;
    }
    return receiver->error;
}
