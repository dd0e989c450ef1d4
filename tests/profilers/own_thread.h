// Runs a job on a thread of the profiler's own, for calls that the runtime refuses a P/Invoke.
#ifndef TESTS_OWN_THREAD_H
#define TESTS_OWN_THREAD_H

#include <cameo.h>
#include <pthread.h>

typedef struct own_thread_order {
    cameo_hr (*job)(cameo_scope *s);
    cameo_hr status;
} own_thread_order;

static inline void *own_thread_main(void *argument)
{
    own_thread_order *order = argument;
    cameo_scope s;
    cameo_scope_open(&s);
    order->status = order->job(&s);
    cameo_scope_close(&s);
    return NULL;
}

// Waits for the job, and returns its status.
static inline cameo_hr own_thread_run(cameo_hr (*job)(cameo_scope *s))
{
    own_thread_order order = {job, CAMEO_E_FAIL};
    pthread_t thread;
    if (pthread_create(&thread, NULL, own_thread_main, &order) == 0)
        pthread_join(thread, NULL);
    return order.status;
}

#endif
