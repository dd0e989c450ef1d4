// Implements the parts of calling a user's callback that the generated vtable leaves to
// hand-written code.
#include "kit/base/call.h"
#include "kit/base/os.h"
#include "kit/host/instance.h"
#include "util/hash_table.h"

enum {
    MAX_DELIVERING = 64
};

// The threads that are inside event_pipe_event_delivered, as far as there is room; zero where free.
// Thread-local storage would have the loader call malloc on each thread, and abort if that failed.
static struct {
    _Alignas(64) _Atomic uintptr_t thread;
} delivering[MAX_DELIVERING];

static _Atomic uintptr_t *note_delivery(void)
{
    const uintptr_t thread = cameo__thread_id();
    const uint64_t first = hash_to_bits(thread, 32);
    for (size_t i = 0; i < MAX_DELIVERING; i++) {
        _Atomic uintptr_t *slot = &delivering[(first + i) % MAX_DELIVERING].thread;
        if (atomic_compare_exchange_strong(slot, &(uintptr_t){0}, thread))
            return slot;
    }
    return NULL;
}

bool cameo__is_delivering_event(void)
{
    const uintptr_t thread = cameo__thread_id();
    for (size_t i = 0; i < MAX_DELIVERING; i++) {
        if (delivering[i].thread == thread)
            return true;
    }
    return false;
}

cameo_hr cameo__leave_slow_path(cameo__instance *self, cameo__callback callback, cameo_scope *s,
                                cameo_hr hr)
{
    cameo__end_callback(&self->profiler, cameo__callback_infos[callback].name,
                        &self->failures[callback], s, hr);
    return hr;
}

const char *cameo__callback_text(cameo_scope *s, const cameo_char16 *text, size_t limit)
{
    return cameo_to_utf8(s, text, cameo__utf16_length(text, limit)).value;
}

cameo_hr CAMEO_CALL cameo__event_pipe_event_delivered(
    cameo__instance *self, cameo_provider_id provider, uint32_t id, uint32_t version,
    uint32_t metadata_size, const uint8_t *metadata, uint32_t payload_size, const uint8_t *payload,
    const cameo_guid *activity, const cameo_guid *related_activity, cameo_thread_id thread,
    uint32_t frame_count, const uintptr_t *frames)
{
    if (!self->profiler.event_pipe_event_delivered)
        return CAMEO_OK;
    const cameo_event event = {
        .provider = provider,
        .id = id,
        .version = version,
        .metadata = {metadata, metadata_size},
        .payload = {payload, payload_size},
        .activity = activity,
        .related_activity = related_activity,
        .thread = thread,
        .frames = {frames, frame_count},
    };
    cameo_scope s;
    cameo_scope_open(&s);
    _Atomic uintptr_t *slot = note_delivery();
    cameo_hr hr = self->profiler.event_pipe_event_delivered(&s, &event);
    if (slot)
        atomic_store_explicit(slot, 0, memory_order_release);
    return cameo__leave(self, CAMEO__EVENT_PIPE_EVENT_DELIVERED, &s, hr);
}
