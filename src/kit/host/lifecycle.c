// Loads and unloads a profiler: the callbacks in which the kit has work of its own to do.
#include "kit/host/event_mask.h"
#include "kit/host/exception_pins.h"
#include "kit/host/instance.h"
#include "kit/host/launcher.h"
#include "kit/host/rewrite_callbacks.h"
#include "kit/host/suspend_guard.h"
#include "kit/host/unload_guard.h"

#include <cameo/raw.h>

// A user's profiler keeps its state in globals, as the kit does, so two cannot be loaded at once.
static _Atomic(cameo__instance *) loaded;

static cameo_hr load(cameo__instance *self, void *unknown)
{
    cameo__instance *none = NULL;
    if (!atomic_compare_exchange_strong(&loaded, &none, self))
        return CAMEO_E_PROFILER_ALREADY_ACTIVE;
    for (int version = CAMEO__INFO_VERSIONS; version > 0; version--) {
        void *info;
        if (cameo_succeeded(
                cameo_raw_query_interface(unknown, &cameo__info_iids[version - 1], &info))) {
            // The runtime owns this object and ignores its count, so it is never released.
            cameo__runtime.info = info;
            cameo__runtime.profiler = &self->profiler;
            cameo__runtime.version = version;
            return CAMEO_OK;
        }
    }
    return CAMEO_E_NOINTERFACE;
}

void cameo__unload(cameo__instance *self)
{
    cameo__count_repair_end(&self->count_repair);
    if (loaded == self) {
        cameo__runtime.version = 0;
        cameo__free_exception_pins();
        if (cameo__runtime.rewrite_callbacks)
            cameo__runtime.rewrite_callbacks->stop();
        loaded = NULL;
    }
}

static void end_subscriptions(const cameo__instance *self)
{
    const cameo__method end = cameo__runtime.end_subscriptions;
    if (end && loaded == self)
        end();
}

// `client_data` is null at start-up.
static cameo_hr start(cameo__instance *self, void *info, const cameo_bytes *client_data)
{
    const cameo_profiler *profiler = &self->profiler;
    bool for_attach = client_data && profiler->initialize_for_attach;
    cameo_scope s;
    cameo_scope_open(&s);

    cameo_hr hr = load(self, info);
    if (cameo_succeeded(hr)) {
        cameo__reset_mask(client_data != NULL);
        cameo__suspend_guard_start(client_data != NULL, !profiler->load_as_notification_only);
        cameo__unload_guard_start();
        if (cameo__runtime.rewrite_callbacks)
            cameo__runtime.rewrite_callbacks->start();
    }
    if (cameo_succeeded(hr) && for_attach)
        hr = profiler->initialize_for_attach(&s, *client_data);
    else if (cameo_succeeded(hr) && profiler->initialize)
        hr = profiler->initialize(&s);
    // No failure here may unload the profiler, which may have started threads by now.
    if (cameo_succeeded(hr))
        cameo__derive_mask(profiler);
    else
        end_subscriptions(self);

    cameo__leave(self, for_attach ? CAMEO__INITIALIZE_FOR_ATTACH : CAMEO__INITIALIZE, &s, hr);
    cameo__report_to_launcher(cameo_failed(hr) ? CAMEO_OUTCOME_FAILED : CAMEO_OUTCOME_STARTED, hr);
    if (cameo_failed(hr))
        cameo__unload(self);
    return hr;
}

cameo_hr CAMEO_CALL cameo__initialize(cameo__instance *self, void *info)
{
    self->count_repair = cameo__count_repair_begin(info);
    if (cameo__launcher_skips_process()) {
        cameo__unload(self);
        cameo__report_to_launcher(CAMEO_OUTCOME_SKIPPED, CAMEO_E_PROFILER_CANCEL_ACTIVATION);
        return CAMEO_E_PROFILER_CANCEL_ACTIVATION;
    }
    return start(self, info, NULL);
}

cameo_hr CAMEO_CALL cameo__initialize_for_attach(cameo__instance *self, void *info,
                                                 const uint8_t *data, uint32_t size)
{
    self->count_repair = cameo__count_repair_begin(info);
    self->awaits_attach_complete = true;
    return start(self, info, &(cameo_bytes){data, size});
}

// The runtime notifies every profiler of each attach, whichever profiler's it is.
cameo_hr CAMEO_CALL cameo__profiler_attach_complete(cameo__instance *self)
{
    return atomic_exchange(&self->awaits_attach_complete, false)
               ? cameo__deliver_profiler_attach_complete(self)
               : CAMEO_OK;
}

cameo_hr CAMEO_CALL cameo__profiler_detach_succeeded(cameo__instance *self)
{
    cameo_hr hr = CAMEO_OK;
    if (self->profiler.profiler_detach_succeeded) {
        cameo_scope s;
        cameo_scope_open(&s);
        hr = self->profiler.profiler_detach_succeeded(&s);
        cameo__leave(self, CAMEO__PROFILER_DETACH_SUCCEEDED, &s, hr);
    }
    // Any that a raw detach left open can no longer be stopped, but must not block the next load's
    // detach.
    end_subscriptions(self);
    cameo__unload(self);
    return hr;
}
