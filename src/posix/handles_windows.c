// Wraps handles as descriptors, and maps system errors to errno values.
#include "posix/handles.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

static int errno_for(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_BAD_EXE_FORMAT:
    case ERROR_EXE_MACHINE_TYPE_MISMATCH:
        return ENOEXEC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT:
        return ENOMEM;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_SEM_TIMEOUT:
        return ETIMEDOUT;
    default:
        return EIO;
    }
}

int posix_last_error(void)
{
    int error = errno_for(GetLastError());
    errno = error;
    return error;
}

int posix_adopt(HANDLE handle)
{
    if (handle == INVALID_HANDLE_VALUE) {
        posix_last_error();
        return -1;
    }
    int fd = _open_osfhandle((intptr_t)handle, _O_NOINHERIT);
    if (fd < 0)
        CloseHandle(handle);
    return fd;
}

HANDLE posix_handle(int fd)
{
    return (HANDLE)_get_osfhandle(fd);
}

void *posix_token_information(HANDLE process, TOKEN_INFORMATION_CLASS kind)
{
    HANDLE token;
    if (!OpenProcessToken(process, TOKEN_QUERY, &token))
        return NULL;
    DWORD size = 0;
    GetTokenInformation(token, kind, NULL, 0, &size);
    void *information = size ? malloc(size) : NULL;
    if (information && !GetTokenInformation(token, kind, information, size, &size)) {
        free(information);
        information = NULL;
    }
    CloseHandle(token);
    return information;
}
