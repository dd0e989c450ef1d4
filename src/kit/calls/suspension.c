// Suspends the runtime, one suspension at a time, and ties that to a scope. Calls ICorProfilerInfo.
#include "kit/calls/suspension.h"

#include "kit/base/call.h"
#include "kit/base/generated/wrapped.h"

#include <cameo/info.h>
#include <stdatomic.h>

// The runtime refuses a second suspension only if a managed thread holds the first. Otherwise it
// grants both but takes only one resumption, and the program never runs again.
static atomic_bool suspended;

cameo_hr cameo_raw_suspend_runtime(void)
{
    if (atomic_exchange(&suspended, true))
        return CAMEO_E_SUSPENSION_IN_PROGRESS;
    const cameo_hr hr = cameo__direct_suspend_runtime();
    if (cameo_failed(hr))
        suspended = false;
    return hr;
}

cameo_hr cameo_raw_resume_runtime(void)
{
    const cameo_hr hr = cameo__direct_resume_runtime();
    suspended = false;
    return hr;
}

cameo_hr cameo_suspend_runtime(cameo_scope *s)
{
    return cameo__track(s, __func__, cameo_raw_suspend_runtime());
}

cameo_hr cameo_resume_runtime(cameo_scope *s)
{
    return cameo__track(s, __func__, cameo_raw_resume_runtime());
}

cameo_hr cameo_suspension_end(cameo_suspension suspension)
{
    if (!cameo__is_open(suspension))
        return CAMEO_OK;
    suspension.state->open = false;
    return cameo_raw_resume_runtime();
}

static void resume_with_scope(void *state)
{
    cameo_hr_ignore(cameo_suspension_end((cameo_suspension){state}));
}

cameo_suspension_result cameo_suspension_begin(cameo_scope *s)
{
    const cameo_mark mark = cameo_scope_mark(s);
    // The resumption is registered before the program stops.
    struct cameo__suspension *state = cameo_scope_alloc_array(s, 1, sizeof *state);
    cameo_hr hr = state ? cameo_scope_defer(s, resume_with_scope, state) : CAMEO_E_OUTOFMEMORY;
    if (cameo_succeeded(hr))
        hr = cameo_raw_suspend_runtime();
    if (!state || cameo_failed(hr)) {
        cameo_scope_reset(s, mark); // Callers retry in a loop.
        return (cameo_suspension_result){.hr = cameo__track(s, __func__, hr)};
    }
    state->open = true;
    return (cameo_suspension_result){CAMEO_OK, {state}};
}
