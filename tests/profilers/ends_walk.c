// Watches collections, and ends each of the runtime's walks of the heap after some objects, as a
// profiler that has no use for them may.
#include <cameo.h>

enum {
    OBJECTS = 5000
};

static unsigned seen;

static cameo_hr collection_started(cameo_scope *s, int32_t generations,
                                   const cameo_bool32 *collected, cameo_gc_reason reason)
{
    (void)s, (void)generations, (void)collected, (void)reason;
    seen = 0;
    return CAMEO_OK;
}

static cameo_hr object_references(cameo_scope *s, cameo_object_id object, cameo_class_id class_id,
                                  uint32_t count, const cameo_object_id *references)
{
    (void)s, (void)object, (void)class_id, (void)count, (void)references;
    return ++seen < OBJECTS ? CAMEO_OK : CAMEO_E_FAIL;
}

CAMEO_PROFILER("5e0a7c31-92d4-4b6f-8a15-3f7be2c9d046",
               .garbage_collection_started = collection_started,
               .object_references = object_references);
