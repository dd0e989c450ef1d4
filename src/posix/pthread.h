// Threads and plain mutexes on Windows, under their POSIX names.
#ifndef CAMEO_POSIX_PTHREAD_H
#define CAMEO_POSIX_PTHREAD_H

#include <stdint.h>

typedef uintptr_t pthread_t;

/// An SRWLOCK, spelled out so that its users need not include <windows.h>.
typedef struct {
    void *state;
} pthread_mutex_t;

// clang-format off
#define PTHREAD_MUTEX_INITIALIZER {0}
// clang-format on

int pthread_mutex_lock(pthread_mutex_t *mutex);
int pthread_mutex_unlock(pthread_mutex_t *mutex);

/// Tells living threads apart. It is not what pthread_create gave, and cannot be joined.
pthread_t pthread_self(void);

/// `attributes` and `result` must be NULL.
int pthread_create(pthread_t *thread, const void *attributes, void *(*job)(void *), void *argument);
int pthread_join(pthread_t thread, void **result);

#endif
