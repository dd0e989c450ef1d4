// aside.h. Calls worker.h.
#include "agent/aside.h"

#include "agent/worker.h"

typedef struct {
    cameo_hr (*call)(cameo_scope *s);
    cameo_hr hr;
} errand;

static void *run_errand(void *argument)
{
    errand *e = argument;
    cameo_scope s;
    cameo_scope_open(&s);
    e->hr = e->call(&s);
    cameo_scope_close(&s);
    return NULL;
}

cameo_hr aside_call(cameo_hr (*call)(cameo_scope *s))
{
    errand e = {call, CAMEO_E_OUTOFMEMORY};
    worker_send_errand(run_errand, &e);
    return e.hr;
}
