// The names and message texts that differ between Linux and Windows, as string literals.
#ifndef CAMEO_CLI_BASE_PLATFORM_TEXT_H
#define CAMEO_CLI_BASE_PLATFORM_TEXT_H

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
#define CLI_DEFAULT_SHELL "powershell"
#define CLI_SHARED_MEMORY_FIX "free some memory"
#define CLI_SCRIPT_HINT "; start a script with `-- cmd /c NAME`"
#define CLI_SUDO ""
#define CLI_PS_VISIBILITY "You see your own processes; an administrator sees everyone's."
#define CLI_ENV_EXAMPLE "cameo env build/libhello.dll | Invoke-Expression"
#define CLI_FIRST_EXAMPLE "cameo trace -e jit -- dotnet app.dll     what does it compile?"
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
#define CLI_DEFAULT_SHELL "sh"
#define CLI_SHARED_MEMORY_FIX "raise the limits on memory, open files and file size (`ulimit -a`)"
#define CLI_SCRIPT_HINT ""
#define CLI_SUDO "sudo "
#define CLI_PS_VISIBILITY "You see your own processes, in containers too; root sees everyone's."
#define CLI_ENV_EXAMPLE "eval \"$(cameo env build/libhello.so)\""
#define CLI_FIRST_EXAMPLE "cameo record -- dotnet app.dll           where does the CPU time go?"
#endif

#endif
