// Starts the agent's threads on Windows. A wake interrupts the worker's poll, so it needs no
// descriptor.
#include "agent/base/os.h"
#include "agent/base/worker.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <windows.h>

static void (*current_job)(void);
static HANDLE thread;

static DWORD WINAPI work(void *unused)
{
    (void)unused;
    current_job();
    return 0;
}

int worker_start(void (*job)(void))
{
    // Never unloaded, as on Linux: a worker that outlasts worker_join must still have its code.
    HMODULE self;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       (const void *)&thread, &self);
    current_job = job;
    thread = CreateThread(NULL, 0, work, NULL, 0, NULL);
    return thread ? 0 : EAGAIN;
}

void worker_rename(const char *name)
{
    (void)name;
}

bool worker_spawn_helper(void *(*task)(void *), void *argument)
{
    pthread_t helper;
    if (pthread_create(&helper, NULL, task, argument) != 0)
        return false;
    CloseHandle((HANDLE)helper);
    return true;
}

int worker_wake_fd(void)
{
    return -1;
}

void worker_wake(void)
{
    if (thread)
        poll_interrupt(thread);
}

void worker_clear_wake(void)
{
}

bool worker_join(uint64_t timeout_ns)
{
    if (!thread)
        return true;
    if (WaitForSingleObject(thread, (DWORD)(timeout_ns / OS_MILLISECOND)) != WAIT_OBJECT_0)
        return false;
    CloseHandle(thread);
    thread = NULL;
    return true;
}
