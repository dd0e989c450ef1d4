// Adds a line with its process's id to the file COLLECTIONS_LOG as each collection finishes.
#include <cameo.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static cameo_hr collection_finished(cameo_scope *s)
{
    (void)s;
    const char *path = getenv("COLLECTIONS_LOG");
    FILE *log = path ? fopen(path, "a") : NULL;
    if (log) {
        (void)fprintf(log, "%d\n", (int)getpid());
        (void)fclose(log);
    }
    return CAMEO_OK;
}

CAMEO_PROFILER("7b1c52e8-40a6-4d93-b2f7-6e58a1d0c3b4",
               .garbage_collection_finished = collection_finished);
