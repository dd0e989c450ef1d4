// Implements the class factory, and IUnknown for it and for the profiler that it makes. Nothing
// here touches the kit's state: the runtime may make both and then refuse to load the profiler.
#include "kit/host/instance.h"
#include "kit/host/launcher.h"

#include <cameo/text.h>
#include <stdlib.h>
#include <string.h>

static const cameo_guid iid_unknown = {0, 0, 0, {0xc0, 0, 0, 0, 0, 0, 0, 0x46}};
static const cameo_guid iid_class_factory = {1, 0, 0, {0xc0, 0, 0, 0, 0, 0, 0, 0x46}};

uint32_t CAMEO_CALL cameo__add_ref(cameo__instance *self)
{
    return ++self->references;
}

uint32_t CAMEO_CALL cameo__release(cameo__instance *self)
{
    uint32_t left = --self->references;
    if (left == 0) {
        cameo__unload(self);
        free(self);
    }
    return left;
}

static bool implements(const cameo__instance *self, const cameo_guid *iid)
{
    if (cameo_guid_equal(iid, &iid_unknown))
        return true;
    if (self->vtable != cameo__callback_vtable)
        return cameo_guid_equal(iid, &iid_class_factory);
    for (size_t i = 0; i < CAMEO__CALLBACK_VERSIONS; i++) {
        if (cameo_guid_equal(iid, &cameo__callback_iids[i]))
            return true;
    }
    return false;
}

cameo_hr CAMEO_CALL cameo__query_interface(cameo__instance *self, const cameo_guid *iid, void **out)
{
    if (!iid || !out)
        return CAMEO_E_POINTER;
    *out = implements(self, iid) ? self : NULL;
    if (!*out)
        return CAMEO_E_NOINTERFACE;
    cameo__add_ref(self);
    return CAMEO_OK;
}

// The factory and the profiler are the same struct, with different vtables.
static cameo_hr create(const cameo__method *vtable, const cameo_profiler *profiler,
                       const cameo_guid *iid, void **out)
{
    cameo__instance *self = calloc(1, sizeof *self);
    if (!self)
        return CAMEO_E_OUTOFMEMORY;
    self->vtable = vtable;
    self->profiler = *profiler;
    cameo_hr hr = cameo__query_interface(self, iid, out);
    if (cameo_failed(hr))
        free(self);
    return hr;
}

static cameo_hr CAMEO_CALL create_instance(cameo__instance *self, void *outer,
                                           const cameo_guid *iid, void **out)
{
    return outer ? CAMEO_E_NOAGGREGATION
                 : create(cameo__callback_vtable, &self->profiler, iid, out);
}

static cameo_hr CAMEO_CALL lock_server(cameo__instance *self, cameo_bool32 lock)
{
    (void)self, (void)lock;
    return CAMEO_OK;
}

static const cameo__method factory_vtable[] = {
    (cameo__method)cameo__query_interface,
    (cameo__method)cameo__add_ref,
    (cameo__method)cameo__release,
    (cameo__method)create_instance,
    (cameo__method)lock_server,
};

cameo_hr cameo_profiler_get_class_object(const cameo_profiler *profiler, const cameo_guid *clsid,
                                         const cameo_guid *iid, void **out)
{
    if (!profiler || !clsid || !out)
        return CAMEO_E_POINTER;
    *out = NULL;

    const char *text = profiler->guid ? profiler->guid : "";
    const char *marker_end = strchr(text, '=');
    text = marker_end ? marker_end + 1 : text;
    cameo_guid_result guid = cameo_guid_parse(text);
    if (cameo_failed(guid.hr))
        cameo__log(profiler, "\"%s\" is not a GUID: write 32 hex digits, grouped 8-4-4-4-12", text);
    if (cameo_failed(guid.hr) || !cameo_guid_equal(clsid, &guid.value)) {
        cameo__report_to_launcher(CAMEO_OUTCOME_WRONG_GUID, CAMEO_E_PROFILER_CANCEL_ACTIVATION);
        return CAMEO_E_PROFILER_CANCEL_ACTIVATION;
    }
    return create(factory_vtable, profiler, iid, out);
}
