// Asks the runtime for the names, unless a module has begun to unload, and caches those of classes.
#include "agent/sources/deferred_name.h"

#include "util/hash_map.h"

#include <pthread.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_uint unloads;
static hash_map strings; // of classes, which come again and again
static uint32_t unloads_of_strings;

void deferred_name_init(deferred_name *name, deferred_kind kind, uintptr_t id)
{
    name->id = id;
    name->kind = kind;
    name->unloads = atomic_load(&unloads);
}

cameo_bytes deferred_name_bytes(const void *data, const deferred_name *name)
{
    const char *end = name->plain + strlen(name->plain) + 1;
    return (cameo_bytes){data, (size_t)(end - (const char *)data)};
}

// "" if it can no longer be asked for.
static const char *ask_runtime(cameo_scope *s, const deferred_name *name)
{
    const char *text = "";
    pthread_mutex_lock(&lock);
    if (name->kind != DEFERRED_PLAIN && name->id && name->unloads == atomic_load(&unloads))
        text = name->kind == DEFERRED_CLASS
                   ? cameo_class_name(s, (cameo_class_id){name->id}).value
                   : cameo_function_name(s, (cameo_function_id){name->id}).value;
    pthread_mutex_unlock(&lock);
    return text;
}

uint32_t deferred_name_intern(const source_context *context, const deferred_name *name)
{
    bool is_class = name->kind == DEFERRED_CLASS && name->id;
    uint64_t known =
        is_class && name->unloads == unloads_of_strings ? hash_map_get(&strings, name->id) : 0;
    if (known)
        return (uint32_t)known;

    const char *text = ask_runtime(context->scope, name);
    uint32_t string = recording_intern_string(context->writer, *text ? text : name->plain);
    if (is_class && *text) {
        if (name->unloads != unloads_of_strings)
            hash_map_clear(&strings);
        unloads_of_strings = name->unloads;
        hash_map_cache(&strings, name->id, string);
    }
    return string;
}

void deferred_name_on_unload(void)
{
    pthread_mutex_lock(&lock);
    atomic_fetch_add(&unloads, 1);
    pthread_mutex_unlock(&lock);
}

void deferred_name_clear_cache(void)
{
    hash_map_clear(&strings);
}
