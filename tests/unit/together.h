// Runs a job on several threads at once. A job must not use cmocka's assertions.
#ifndef TESTS_TOGETHER_H
#define TESTS_TOGETHER_H

#include "unit.h"

#include <pthread.h>

enum {
    TOGETHER = 4
};

typedef struct {
    pthread_t threads[TOGETHER];
} together;

static inline together together_start(void *(*job)(void *), void *argument)
{
    together all;
    for (size_t i = 0; i < TOGETHER; i++)
        assert_int_equal(pthread_create(&all.threads[i], NULL, job, argument), 0);
    return all;
}

static inline void together_join(together all)
{
    for (size_t i = 0; i < TOGETHER; i++)
        assert_int_equal(pthread_join(all.threads[i], NULL), 0);
}

#endif
