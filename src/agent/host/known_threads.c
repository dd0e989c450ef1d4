// Maps each managed thread's id to its start time and name.
#include "agent/host/known_threads.h"

#include <stdlib.h>
#include <string.h>

known_thread *known_threads_find(known_threads *all, cameo_thread_id id)
{
    return (known_thread *)(uintptr_t)hash_map_get(all, id.value);
}

known_thread *known_threads_add(known_threads *all, cameo_thread_id id)
{
    known_thread *thread = known_threads_find(all, id);
    if (thread || all->count == KNOWN_THREADS_MAX)
        return thread;
    thread = calloc(1, sizeof *thread);
    if (hash_map_set(all, id.value, (uintptr_t)thread))
        return thread;
    free(thread);
    return NULL;
}

void known_threads_name(known_threads *all, cameo_thread_id id, const char *name)
{
    known_thread *thread = known_threads_add(all, id);
    if (thread) {
        free(thread->name);
        thread->name = strdup(name);
    }
} // NOLINT(clang-analyzer-unix.Malloc): the map holds the thread, as a number

static void free_thread(known_thread *thread)
{
    if (thread)
        free(thread->name);
    free(thread);
}

void known_threads_forget(known_threads *all, cameo_thread_id id)
{
    free_thread(known_threads_find(all, id));
    hash_map_set(all, id.value, 0);
}

void known_threads_clear(known_threads *all)
{
    const hash_pair *pairs = all->slots;
    for (size_t i = 0; i < all->capacity; i++)
        free_thread((known_thread *)(uintptr_t)pairs[i].value);
    hash_map_clear(all);
}
