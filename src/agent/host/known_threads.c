// known_threads.h, as a hash table with chains.
#include "agent/host/known_threads.h"

#include <stdlib.h>
#include <string.h>

// The link that holds the thread, or the null one at which to add it.
static known_thread **link_to(known_threads *all, cameo_thread_id id)
{
    known_thread **link = &all->buckets[id.value % KNOWN_THREADS_BUCKETS];
    while (*link && (*link)->id.value != id.value)
        link = &(*link)->next;
    return link;
}

known_thread *known_threads_find(known_threads *all, cameo_thread_id id)
{
    return *link_to(all, id);
}

known_thread *known_threads_add(known_threads *all, cameo_thread_id id)
{
    known_thread **link = link_to(all, id);
    if (!*link && all->count < KNOWN_THREADS_MAX && (*link = calloc(1, sizeof **link))) {
        (*link)->id = id;
        all->count++;
    }
    return *link;
}

void known_threads_name(known_threads *all, cameo_thread_id id, const char *name)
{
    known_thread *thread = known_threads_add(all, id);
    if (thread) {
        free(thread->name);
        thread->name = strdup(name);
    }
}

static void unlink_thread(known_threads *all, known_thread **link)
{
    known_thread *thread = *link;
    *link = thread->next;
    free(thread->name);
    free(thread);
    all->count--;
}

void known_threads_forget(known_threads *all, cameo_thread_id id)
{
    known_thread **link = link_to(all, id);
    if (*link)
        unlink_thread(all, link);
}

void known_threads_clear(known_threads *all)
{
    for (size_t i = 0; i < KNOWN_THREADS_BUCKETS; i++) {
        while (all->buckets[i])
            unlink_thread(all, &all->buckets[i]);
    }
}
