// Reads the clock, the thread id and the environment on Windows: what a trace needs of os.h.
#include "agent/base/os.h"

#include <stdlib.h>
#include <windows.h>

uint64_t os_monotonic_time(void)
{
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    uint64_t ticks = (uint64_t)now.QuadPart, per_second = (uint64_t)rate.QuadPart;
    return ticks / per_second * OS_SECOND + ticks % per_second * OS_SECOND / per_second;
}

uint32_t os_thread_id(void)
{
    return GetCurrentThreadId();
}

void os_sleep(uint64_t ns)
{
    Sleep((DWORD)((ns + OS_MILLISECOND - 1) / OS_MILLISECOND));
}

// getenv would answer in the program's code page. The copies are never freed: there are a few, made
// at start-up alone, as an attach takes its settings from the client data.
const char *os_variable(const char *name)
{
    wchar_t wide_name[64];
    if (!MultiByteToWideChar(CP_UTF8, 0, name, -1, wide_name, ARRAYSIZE(wide_name)))
        return NULL;
    DWORD units = GetEnvironmentVariableW(wide_name, NULL, 0);
    wchar_t *wide = units ? calloc(units, sizeof *wide) : NULL;
    if (!wide)
        return NULL;
    const int room = 3 * (int)units;
    char *value = GetEnvironmentVariableW(wide_name, wide, units) < units ? calloc(room, 1) : NULL;
    if (value)
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, value, room, NULL, NULL);
    free(wide);
    return value;
}
