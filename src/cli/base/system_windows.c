// Clocks, random bytes and threads on Windows.
#include "cli/base/message.h"
#include "cli/base/system.h"

#include <windows.h>
// This needs windows.h first.
#include <bcrypt.h>

bool cli_random(void *bytes, size_t size)
{
    if (BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0)
        return true;
    return cli_fail("try again; if it lasts, Windows's cryptography service is damaged",
                    "the system gave no random bytes");
}

uint64_t cli_now_ns(void)
{
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)((unsigned __int128)now.QuadPart * 1000000000 / (uint64_t)rate.QuadPart);
}

uint64_t cli_unix_time_ns(void)
{
    const uint64_t ticks_from_1601_to_1970 = 116444736000000000;
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return (((uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime) - ticks_from_1601_to_1970) *
           100;
}

void cli_sleep_ms(int ms)
{
    Sleep((DWORD)ms);
}

int cli_create_thread(pthread_t *thread, void *(*job)(void *), void *argument)
{
    return pthread_create(thread, NULL, job, argument);
}
