// Counts the live objects of a running process by class, prints the largest classes on that
// process's standard output, and unloads itself.
//
//     cameo attach build/examples/libheap_census.so PID
#include <cameo.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_CLASSES = 1 << 17,
    ROWS_SHOWN = 20,
};

typedef struct row {
    cameo_class_id class_id;
    size_t objects, bytes;
} row;

static row *rows; // A hash table. The program is stopped whenever a callback uses it.
static size_t classes;
static atomic_bool wanted, counting;
static pthread_t collector;
static bool collector_started;

// Every collection walks the heap, but only a full one leaves just the live objects in it.
static cameo_hr on_collection_started(cameo_scope *s, int32_t count, const cameo_bool32 *collected,
                                      cameo_gc_reason reason)
{
    (void)s, (void)reason;
    counting = wanted && count > 2 && collected[2];
    return CAMEO_OK;
}

static cameo_hr on_live_object(cameo_scope *s, cameo_object_id object, cameo_class_id class_id,
                               uint32_t count, const cameo_object_id *references)
{
    (void)count, (void)references;
    if (!counting)
        return CAMEO_E_ABORT;
    size_t i = class_id.value / sizeof(void *) % MAX_CLASSES;
    while (rows[i].objects && rows[i].class_id.value != class_id.value)
        i = (i + 1) % MAX_CLASSES;
    if (!rows[i].objects && ++classes == MAX_CLASSES)
        return CAMEO_E_LIMIT;
    rows[i].class_id = class_id;
    rows[i].objects++;
    rows[i].bytes += CAMEO_TRY(cameo_get_object_size2(s, object));
    return CAMEO_OK;
}

static int largest_first(const void *a, const void *b)
{
    const row *left = a, *right = b;
    return (left->bytes < right->bytes) - (left->bytes > right->bytes);
}

// Classes are named here because none can unload before the program runs again.
static cameo_hr on_collection_finished(cameo_scope *s)
{
    if (!counting)
        return CAMEO_OK;
    wanted = counting = false;
    qsort(rows, MAX_CLASSES, sizeof *rows, largest_first);
    printf("%14s %10s  class\n", "bytes", "objects");
    for (const row *r = rows; r < rows + ROWS_SHOWN && r->objects; r++) {
        const char *name = cameo_to_printable(s, cameo_class_name(s, r->class_id).value).value;
        printf("%14zu %10zu  %s\n", r->bytes, r->objects, name);
    }
    fflush(stdout);
    return CAMEO_OK;
}

static cameo_hr collect(cameo_scope *s)
{
    rows = calloc(MAX_CLASSES, sizeof *rows);
    classes = 0;
    wanted = rows != NULL;
    return rows ? cameo_force_gc(s) : CAMEO_E_OUTOFMEMORY;
}

// The runtime lets only a thread of our own force a collection.
static void *collect_and_detach(void *unused)
{
    (void)unused;
    cameo_scope s;
    cameo_scope_open(&s);
    const cameo_hr collected = collect(&s);
    wanted = false;
    const cameo_hr detached = cameo_request_profiler_detach(&s, 100);
    if (cameo_failed(collected) || cameo_failed(detached))
        fprintf(stderr, "heap_census: %s\n",
                cameo_hr_message(cameo_failed(collected) ? collected : detached));
    cameo_scope_close(&s);
    return NULL;
}

static cameo_hr on_attached(cameo_scope *s)
{
    collector_started = pthread_create(&collector, NULL, collect_and_detach, NULL) == 0;
    return collector_started ? CAMEO_OK : cameo_request_profiler_detach(s, 100);
}

// The library is unloaded when this returns, so our thread must be out of its code.
static cameo_hr on_detached(cameo_scope *s)
{
    (void)s;
    if (collector_started)
        pthread_join(collector, NULL);
    free(rows); // Only now is it certain that no callback is counting.
    rows = NULL;
    puts("heap_census: detached");
    fflush(stdout);
    return CAMEO_OK;
}

// Loaded at start-up there would be nothing to count, and background collections would stay off.
static cameo_hr on_initialize(cameo_scope *s)
{
    (void)s;
    fputs("heap_census: load this with `cameo attach`\n", stderr);
    return CAMEO_E_PROFILER_CANCEL_ACTIVATION;
}

static cameo_hr on_initialize_for_attach(cameo_scope *s, cameo_bytes client_data)
{
    (void)client_data;
    // This turns background collections off until we detach.
    return cameo_set_event_mask(s, CAMEO_MONITOR_GC);
}

CAMEO_PROFILER("47c8e1a9-b062-4d3f-95e4-6f1a0d83c7b5", .initialize = on_initialize,
               .initialize_for_attach = on_initialize_for_attach,
               .profiler_attach_complete = on_attached, .profiler_detach_succeeded = on_detached,
               .garbage_collection_started = on_collection_started,
               .object_references = on_live_object,
               .garbage_collection_finished = on_collection_finished);
