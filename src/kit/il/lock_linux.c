// Implements the IL lock with a pthread mutex.
#include "kit/il/installed_bodies.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void cameo__il_lock(void)
{
    pthread_mutex_lock(&lock);
}

void cameo__il_unlock(void)
{
    pthread_mutex_unlock(&lock);
}
