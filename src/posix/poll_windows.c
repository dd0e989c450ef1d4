// Windows cannot wait for a pipe without reading it, so this peeks, with growing sleeps between.
#include "posix/poll.h"

#include <errno.h>
#include <io.h>
#include <windows.h>

enum {
    MAX_SLEEP_MS = 32
};

static short peek(int fd)
{
    DWORD available = 0;
    if (fd < 0)
        return 0;
    if (PeekNamedPipe((HANDLE)_get_osfhandle(fd), NULL, 0, NULL, &available, NULL))
        return available ? POLLIN : 0;
    DWORD error = GetLastError();
    return error == ERROR_BAD_PIPE || error == ERROR_PIPE_LISTENING ? 0 : POLLHUP;
}

int poll(struct pollfd *waits, size_t count, int timeout_ms)
{
    ULONGLONG start = GetTickCount64();
    for (DWORD sleep_ms = 1;; sleep_ms = min(2 * sleep_ms, MAX_SLEEP_MS)) {
        int ready = 0;
        for (size_t i = 0; i < count; i++) {
            waits[i].revents = peek(waits[i].fd);
            ready += waits[i].revents != 0;
        }
        LONGLONG left =
            timeout_ms < 0 ? sleep_ms : timeout_ms - (LONGLONG)(GetTickCount64() - start);
        if (ready || left <= 0)
            return ready;
        if (SleepEx((DWORD)min(left, sleep_ms), TRUE) == WAIT_IO_COMPLETION) {
            errno = EINTR;
            return -1;
        }
    }
}

static void CALLBACK do_nothing(ULONG_PTR unused)
{
    (void)unused;
}

void poll_interrupt(void *thread)
{
    QueueUserAPC(do_nothing, thread, 0);
}
