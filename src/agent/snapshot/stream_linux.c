// Writes to a socket without blocking, and limits the time spent waiting for room in it.
#include "agent/snapshot/stream.h"

#include "agent/base/descriptor.h"
#include "agent/base/os.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>

enum {
    POLL_MS = 50
};

#define PAUSED_TIMEOUT (3 * OS_SECOND)
#define TIMEOUT (30 * OS_SECOND)

static struct {
    int socket;
    stream_status *status;
    uint64_t pause_start; // 0 outside a pause
    uint64_t waited;
} stream;

void stream_set_paused(bool is_paused)
{
    stream.pause_start = is_paused ? os_monotonic_time() : 0;
    stream.waited = 0;
}

static int wait_for_room(void)
{
    stream.status->waits++;
    uint64_t start = os_monotonic_time();
    poll(&(struct pollfd){stream.socket, POLLOUT, 0}, 1, POLL_MS);
    uint64_t now = os_monotonic_time();
    stream.waited += now - start;
    uint64_t limit =
        stream.pause_start ? PAUSED_TIMEOUT + (now - stream.pause_start - stream.waited) : TIMEOUT;
    return stream.waited > limit ? ETIMEDOUT : 0;
}

static int send_whole(const uint8_t *data, size_t size)
{
    stream_status *status = stream.status;
    status->is_sending = true;
    status->sends++;
    if (!stream.pause_start)
        stream.waited = 0;
    int error = status->error;
    while (size && !error) {
        errno = EBADF;
        ssize_t sent = descriptor_is_ours(stream.socket)
                           ? send(stream.socket, data, size, MSG_DONTWAIT | MSG_NOSIGNAL)
                           : -1;
        if (sent >= 0) {
            data += sent;
            size -= (size_t)sent;
        } else {
            error = errno == EAGAIN || errno == EINTR ? wait_for_room() : errno;
        }
    }
    status->error = error;
    status->is_sending = false;
    return error;
}

recording_writer *stream_open(int socket, stream_status *status)
{
    stream.socket = socket;
    stream.status = status;
    stream_set_paused(false);
    return recording_writer_open_sink(send_whole);
}
