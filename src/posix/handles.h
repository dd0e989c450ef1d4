// Converts between Windows's handles and error codes, and C's descriptors and errno.
#ifndef CAMEO_POSIX_HANDLES_H
#define CAMEO_POSIX_HANDLES_H

#include <windows.h>

/// The errno value nearest to GetLastError's. Also stores it in errno.
int posix_last_error(void);

/// A descriptor that owns `handle`, which is a file or a pipe. Given INVALID_HANDLE_VALUE, or on
/// failure, returns -1 with errno set, and there is nothing to close.
int posix_adopt(HANDLE handle);

/// The handle behind an open descriptor, which goes on owning it.
HANDLE posix_handle(int fd);

/// What a process's token says of `kind`, or NULL. The caller frees it.
void *posix_token_information(HANDLE process, TOKEN_INFORMATION_CLASS kind);

#endif
