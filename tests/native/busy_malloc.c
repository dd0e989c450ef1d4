// Preloaded, this starts a thread that is nearly always inside malloc or free.
#include <pthread.h>
#include <stdlib.h>

enum {
    SIZE = 60000 // too large for a thread's own cache, so each call takes the arena's lock
};

static void *allocate(void *unused)
{
    for (void *volatile block; (block = malloc(SIZE));)
        free(block);
    return unused;
}

__attribute__((constructor)) static void start(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, allocate, NULL) != 0)
        abort();
}
