// Creates the ring's memory as a temporary file that is deleted at its last close. Windows keeps
// such a file in memory while it can, and lets no one shrink it while it is mapped. Calls
// posix/handles.h.
#include "ipc/trace_ring.h"
#include "posix/handles.h"

#include <errno.h>
#include <unistd.h>

int trace_ring_create(void)
{
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    if (!GetTempPathW(ARRAYSIZE(folder), folder) || !GetTempFileNameW(folder, L"cam", 0, path)) {
        posix_last_error();
        return -1;
    }
    // Shared with no one, so that the only way to it is the handle that the agent is given.
    int fd = posix_adopt(CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS,
                                     FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL));
    if (fd < 0) {
        DeleteFileW(path);
        return -1;
    }
    LARGE_INTEGER size = {.QuadPart = (LONGLONG)trace_ring_memory_size()};
    if (SetFilePointerEx(posix_handle(fd), size, NULL, FILE_BEGIN) &&
        SetEndOfFile(posix_handle(fd)))
        return fd;
    int error = posix_last_error();
    close(fd);
    errno = error;
    return -1;
}

bool trace_ring_map(trace_ring *ring, int fd)
{
    LARGE_INTEGER size;
    if (!GetFileSizeEx(posix_handle(fd), &size) ||
        (size_t)size.QuadPart != trace_ring_memory_size()) {
        errno = EINVAL;
        return false;
    }
    HANDLE section = CreateFileMappingW(posix_handle(fd), NULL, PAGE_READWRITE, 0, 0, NULL);
    *ring =
        (trace_ring){.shared = section ? MapViewOfFile(section, FILE_MAP_WRITE, 0, 0, 0) : NULL};
    if (!ring->shared)
        posix_last_error();
    if (section)
        CloseHandle(section);
    return ring->shared != NULL;
}

void trace_ring_unmap(trace_ring *ring)
{
    if (ring->shared)
        UnmapViewOfFile(ring->shared);
    ring->shared = NULL;
}
