// The COM object that stands for a user's profiler, and what its generated vtable calls.
#ifndef KIT_HOST_INSTANCE_H
#define KIT_HOST_INSTANCE_H

#include "kit/base/generated/numbers.h"
#include "kit/base/generated/wrapped.h"
#include "kit/base/log.h"
#include "kit/base/runtime.h"
#include "kit/host/profiler_count.h"

#include <cameo/profiler.h>

struct cameo__instance {
    const cameo__method *vtable;
    atomic_uint references;
    atomic_bool awaits_attach_complete;
    cameo__count_repair count_repair;
    cameo_profiler profiler;
    cameo__failures failures[CAMEO__CALLBACK_COUNT];
};

// What a callback needs of the event mask. Many callbacks share one.
typedef struct cameo__trigger {
    const char *needs;        // the flags of alternatives[0], by name
    uint64_t alternatives[3]; // it fires on all the flags of any one; the cheapest is first
} cameo__trigger;

// It holds no pointer, because each would be a relocation in every profiler.
typedef struct cameo__callback_info {
    char name[CAMEO__CALLBACK_NAME_SIZE];
    uint16_t offset;  // in cameo_profiler
    uint16_t trigger; // in cameo__triggers
} cameo__callback_info;

extern const cameo__trigger cameo__triggers[];
extern const cameo__method cameo__callback_vtable[];
extern const cameo__callback_info cameo__callback_infos[CAMEO__CALLBACK_COUNT];
extern const cameo_guid cameo__callback_iids[CAMEO__CALLBACK_VERSIONS];
extern const cameo_guid cameo__info_iids[CAMEO__INFO_VERSIONS];

// factory.c
cameo_hr CAMEO_CALL cameo__query_interface(cameo__instance *self, const cameo_guid *iid,
                                           void **out);
uint32_t CAMEO_CALL cameo__add_ref(cameo__instance *self);
uint32_t CAMEO_CALL cameo__release(cameo__instance *self);

// lifecycle.c
cameo_hr CAMEO_CALL cameo__initialize(cameo__instance *self, void *info);
cameo_hr CAMEO_CALL cameo__initialize_for_attach(cameo__instance *self, void *info,
                                                 const uint8_t *data, uint32_t size);
cameo_hr CAMEO_CALL cameo__profiler_detach_succeeded(cameo__instance *self);
// Frees the library's one slot for a loaded profiler, if `self` holds it.
void cameo__unload(cameo__instance *self);

// dispatch.c
cameo_hr CAMEO_CALL cameo__event_pipe_event_delivered(
    cameo__instance *self, cameo_provider_id provider, uint32_t id, uint32_t version,
    uint32_t metadata_size, const uint8_t *metadata, uint32_t payload_size, const uint8_t *payload,
    const cameo_guid *activity, const cameo_guid *related_activity, cameo_thread_id thread,
    uint32_t frame_count, const uintptr_t *frames);
bool cameo__is_delivering_event(void); // on the calling thread
// Text for a callback: at most `limit` units, up to a NUL; "" if it is null or memory has run out.
const char *cameo__callback_text(cameo_scope *s, const cameo_char16 *text, size_t limit);
cameo_hr cameo__leave_slow_path(cameo__instance *self, cameo__callback callback, cameo_scope *s,
                                cameo_hr hr);

// Ends a callback: closes its scope, and logs its failure.
static inline cameo_hr cameo__leave(cameo__instance *self, cameo__callback callback, cameo_scope *s,
                                    cameo_hr hr)
{
    return s->top.cleanups || cameo_failed(hr) ? cameo__leave_slow_path(self, callback, s, hr) : hr;
}

#endif
