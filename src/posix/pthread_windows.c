// Implements the pthread calls with the system's own threads and locks.
#include "posix/pthread.h"

#include <errno.h>
#include <stdlib.h>
#include <windows.h>

_Static_assert(sizeof(pthread_mutex_t) == sizeof(SRWLOCK), "a mutex is an SRWLOCK");

int pthread_mutex_lock(pthread_mutex_t *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
    return 0;
}

int pthread_mutex_unlock(pthread_mutex_t *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
    return 0;
}

pthread_t pthread_self(void)
{
    return GetCurrentThreadId();
}

typedef struct {
    void *(*job)(void *);
    void *argument;
} thread_start;

static DWORD WINAPI run_thread(void *allocated)
{
    thread_start start = *(thread_start *)allocated;
    free(allocated);
    start.job(start.argument);
    return 0;
}

int pthread_create(pthread_t *thread, const void *attributes, void *(*job)(void *), void *argument)
{
    (void)attributes;
    thread_start *start = malloc(sizeof *start);
    if (!start)
        return EAGAIN;
    *start = (thread_start){job, argument};
    *thread = (pthread_t)CreateThread(NULL, 0, run_thread, start, 0, NULL);
    if (*thread)
        return 0;
    free(start);
    return EAGAIN;
}

int pthread_join(pthread_t thread, void **result)
{
    (void)result;
    WaitForSingleObject((HANDLE)thread, INFINITE);
    CloseHandle((HANDLE)thread);
    return 0;
}
