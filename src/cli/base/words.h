// The names and pieces of advice that differ between Linux and Windows, as text to join with more.
#ifndef CAMEO_CLI_BASE_WORDS_H
#define CAMEO_CLI_BASE_WORDS_H

#if defined(_WIN32)
#define CLI_SO ".dll"
#define CLI_SOCKET "pipe"
#define CLI_TMPDIR "TMP"
#define CLI_AS_ROOT "as administrator"
#define CLI_PS_AS_ROOT "an administrator"
#define CLI_SOCKET_MISSING_FIX "restart it with diagnostics on"
#define CLI_SOCKET_TAKEN_FIX "restart the program, so that it has another id"
#define CLI_CANNOT_LOAD_FIX "put it, and the DLLs that it needs, where the process's user can read"
#define CLI_CONFIGURE "cmake -B build -G Ninja -DCMAKE_C_COMPILER=gcc"
#define CLI_USUAL_SHELL "powershell"
#else
#define CLI_SO ".so"
#define CLI_SOCKET "socket"
#define CLI_TMPDIR "TMPDIR"
#define CLI_AS_ROOT "with sudo"
#define CLI_PS_AS_ROOT "`sudo cameo ps`"
#define CLI_SOCKET_MISSING_FIX \
    "restart it with diagnostics on, and a TMPDIR that exists and is writable"
#define CLI_SOCKET_TAKEN_FIX "restart the program with a TMPDIR of its own"
#define CLI_CANNOT_LOAD_FIX                                                                     \
    "check that its container has the libraries that the profiler needs, and a libc as new as " \
    "the one that the profiler was built with"
#define CLI_CONFIGURE "cmake -B build"
#define CLI_USUAL_SHELL "sh"
#endif

#endif
