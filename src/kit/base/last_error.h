// The calling thread's last system error, which managed code reads after a P/Invoke. These are
// macros, and not a file for each system, because every hook pays for them.
#ifndef KIT_BASE_LAST_ERROR_H
#define KIT_BASE_LAST_ERROR_H

#if defined(_WIN32)
#include <windows.h>
#define CAMEO__LAST_ERROR() ((int)GetLastError())
#define CAMEO__SET_LAST_ERROR(error) SetLastError((DWORD)(error))
#else
#include <errno.h>
#define CAMEO__LAST_ERROR() errno
#define CAMEO__SET_LAST_ERROR(error) (errno = (error))
#endif

#endif
