// Times methods by rewriting their IL: each one whose name starts with $TIME_METHODS is wrapped in
// calls to two C functions. README.md walks through it.
#include <cameo.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct timing {
    struct timing *next;
    atomic_uint_least64_t calls, nanoseconds;
    char name[];
} timing;

static _Atomic(timing *) timings;
static char prefix[256];

static uint64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static uint64_t on_enter(void *context)
{
    (void)context;
    return now();
}

static void on_leave(void *context, uint64_t started)
{
    timing *t = context;
    t->calls++;
    t->nanoseconds += now() - started;
}

static cameo_hr add_timer(cameo_scope *s, cameo_il *il, void *name)
{
    (void)s;
    size_t size = strlen(name) + 1;
    timing *t = calloc(1, sizeof *t + size); // the method points to it from now on
    if (!t)
        return CAMEO_E_OUTOFMEMORY;
    memcpy(t->name, name, size);
    while (!atomic_compare_exchange_weak(&timings, &t->next, t))
        continue;
    cameo_il_wrap_calls(il, on_enter, on_leave, t);
    return CAMEO_OK;
}

// The method's name if it is one to time, or else null.
static const char *chosen(cameo_scope *s, cameo_function_id function)
{
    cameo_function_info_result info = cameo_get_function_info(s, function);
    if (cameo_failed(info.hr))
        return NULL;
    const char *name = cameo_token_name(s, info.value.module, CAMEO_TOKEN(info.value.token)).value;
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name : NULL;
}

static cameo_hr on_compiling(cameo_scope *s, cameo_function_id function, bool safe_to_block)
{
    (void)safe_to_block;
    const char *name = chosen(s, function);
    return name ? cameo_il_rewrite(s, function, add_timer, (void *)name) : CAMEO_OK;
}

static cameo_hr on_inlining(cameo_scope *s, cameo_function_id caller, cameo_function_id callee,
                            bool *should_inline)
{
    (void)caller;
    *should_inline = !chosen(s, callee);
    return CAMEO_OK;
}

static cameo_hr on_precompiled(cameo_scope *s, cameo_function_id function, bool *use_precompiled)
{
    *use_precompiled = !chosen(s, function);
    return CAMEO_OK;
}

static cameo_hr on_initialize(cameo_scope *s)
{
    (void)s;
    const char *wanted = getenv("TIME_METHODS");
    if (wanted && *wanted && snprintf(prefix, sizeof prefix, "%s", wanted) < (int)sizeof prefix)
        return CAMEO_OK;
    fputs("method_timing: set TIME_METHODS to the start of a method's name, such as Shop.Cart.\n",
          stderr);
    return CAMEO_E_PROFILER_CANCEL_ACTIVATION;
}

static cameo_hr on_shutdown(cameo_scope *s)
{
    fprintf(stderr, "%10s %12s  %s\n", "calls", "ms", "method");
    for (timing *t = timings; t; t = t->next) {
        if (t->calls == 0)
            continue;
        fprintf(stderr, "%10" PRIu64 " %12.3f  %s\n", (uint64_t)t->calls,
                (double)t->nanoseconds / 1e6, cameo_to_printable(s, t->name).value);
    }
    return CAMEO_OK;
}

CAMEO_PROFILER("3d7a6c1e-52b4-4f09-9a6d-c81e0f4b27d5", .initialize = on_initialize,
               .jit_compilation_started = on_compiling, .jit_inlining = on_inlining,
               .jit_cached_function_search_started = on_precompiled, .shutdown = on_shutdown);
