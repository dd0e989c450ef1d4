// Counts every call of the methods whose names hold $CALL_COUNTS_FILTER, exactly, by hooks.
//
//   CALL_COUNTS_FILTER=MyApp. cameo run libcall_counts.so -- dotnet MyApp.dll
#include <cameo.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct counter {
    struct counter *next;
    atomic_ullong calls;
    char name[];
} counter;

static _Atomic(counter *) counters;

// Runs when a method is compiled, so it can afford to name it. The hook then needs no look-up.
static cameo_hr choose(cameo_scope *s, cameo_function_id function, bool *hook, void **data)
{
    const char *filter = getenv("CALL_COUNTS_FILTER");
    const char *name = CAMEO_TRY(cameo_function_name(s, function));
    *hook = !filter || strstr(name, filter);
    if (!*hook)
        return CAMEO_OK;

    counter *c = calloc(1, sizeof *c + strlen(name) + 1);
    if (!c)
        return CAMEO_E_OUTOFMEMORY;
    memcpy(c->name, name, strlen(name) + 1);
    c->next = counters;
    while (!atomic_compare_exchange_weak(&counters, &c->next, c)) {
    }
    *data = c;
    return CAMEO_OK;
}

static void enter(cameo_function_id function, void *data)
{
    (void)function;
    atomic_fetch_add_explicit(&((counter *)data)->calls, 1, memory_order_relaxed);
}

static cameo_hr on_initialize(cameo_scope *s)
{
    // An inlined call has no hook, and with one tier each method is compiled, and listed, once.
    CAMEO_CHECK(
        cameo_event_mask_add(s, CAMEO_DISABLE_INLINING, CAMEO_HIGH_DISABLE_TIERED_COMPILATION));
    return cameo_hooks_install(s, &(cameo_hooks){.choose = choose, .enter = enter});
}

static cameo_hr on_shutdown(cameo_scope *s)
{
    for (counter *c = counters; c; c = c->next)
        printf("%12llu  %s\n", (unsigned long long)c->calls, cameo_to_printable(s, c->name).value);
    fflush(stdout);
    return CAMEO_OK;
}

CAMEO_PROFILER("c41d7e08-6a95-4f23-8b70-19e5f2d3a6c4", .initialize = on_initialize,
               .shutdown = on_shutdown);
