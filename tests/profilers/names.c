// Names whatever the `names` program asks about. With NAMES_LOG set, also each method compiled.
#include <cameo.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct request {
    enum {
        CLASS,
        FUNCTION,
        TOKEN
    } kind;
    uint32_t token;
    uintptr_t id;
    char *answer;
} request;

typedef struct batch {
    request *requests;
    int count;
} batch;

// The kit is linked into this library, so its calls of malloc come here. The runtime's do not.
static _Thread_local size_t allocations;
__attribute__((visibility("hidden"))) void *malloc(size_t size)
{
    allocations++;
    return calloc(1, size);
}

static cameo_string_result name_of(cameo_scope *s, const request *r)
{
    if (r->kind == CLASS)
        return cameo_class_name(s, (cameo_class_id){r->id});
    if (r->kind == FUNCTION)
        return cameo_function_name(s, (cameo_function_id){r->id});
    const cameo_module_id module = cameo_get_class_id_info(s, (cameo_class_id){r->id}).value.module;
    return cameo_token_name(s, module, (cameo_token){r->token});
}

static const char *shown(cameo_string_result name)
{
    return cameo_failed(name.hr) ? cameo_hr_name(name.hr) : name.value;
}

static void *answer(void *argument)
{
    const batch *all = argument;
    for (int i = 0; i < all->count; i++) {
        cameo_scope scope;
        cameo_scope_open(&scope);
        allocations = 0;
        const char *name = shown(name_of(&scope, &all->requests[i]));
        // Checking that a long name does allocate shows that the count works.
        const size_t size = strlen(name);
        const bool as_promised = size <= 128 ? allocations == 0 : size <= 512 || allocations > 0;
        all->requests[i].answer = strdup(as_promised ? name : "wrong use of the heap");
        cameo_scope_close(&scope);
    }
    return NULL;
}

// The runtime refuses metadata to a managed thread outside a callback.
CAMEO_EXPORT void answer_requests(request *requests, int count);
void answer_requests(request *requests, int count)
{
    pthread_t thread;
    batch all = {requests, count};
    if (pthread_create(&thread, NULL, answer, &all) == 0)
        pthread_join(thread, NULL);
}

// Hot methods are compiled again until the process ends, which could cut a line short.
static pthread_mutex_t log_lock = PTHREAD_MUTEX_INITIALIZER;
static bool log_is_closed;

static cameo_hr on_shutdown(cameo_scope *s)
{
    (void)s;
    pthread_mutex_lock(&log_lock);
    log_is_closed = true;
    pthread_mutex_unlock(&log_lock);
    return CAMEO_OK;
}

static cameo_hr on_jit(cameo_scope *s, cameo_function_id function, bool safe_to_block)
{
    (void)safe_to_block;
    if (!getenv("NAMES_LOG"))
        return CAMEO_OK;
    const char *name = shown(cameo_function_name(s, function));
    pthread_mutex_lock(&log_lock);
    if (!log_is_closed)
        printf("%s\n", name);
    pthread_mutex_unlock(&log_lock);
    return CAMEO_OK;
}

static cameo_hr on_dynamic_jit(cameo_scope *s, cameo_function_id function, bool safe_to_block,
                               cameo_bytes il)
{
    (void)il;
    return on_jit(s, function, safe_to_block);
}

CAMEO_PROFILER("0c1d7e52-63b8-4f0a-9a41-7be2c5d90e14", .jit_compilation_started = on_jit,
               .dynamic_method_jit_compilation_started = on_dynamic_jit, .shutdown = on_shutdown);
