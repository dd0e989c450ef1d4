// The event mask: derived from the callbacks given, or checked against them. Here its two halves
// are one number, the high half on top.
#include "kit/call.h"
#include "kit/instance.h"

#include <cameo/info.h>
#include <string.h>

enum {
    FIRST_WITH_HIGH_MASK = 5,
    FIRST_WITH_BASIC_GC = 10,
};

static uint64_t join(uint32_t low, uint32_t high)
{
    return (uint64_t)high << 32 | low;
}

static cameo_hr get_mask(uint64_t *mask)
{
    uint32_t low = 0, high = 0;
    cameo_hr hr = cameo__runtime.version >= FIRST_WITH_HIGH_MASK
                      ? cameo_raw_get_event_mask2(&low, &high)
                      : cameo_raw_get_event_mask(&low);
    *mask = join(low, high);
    return hr;
}

static cameo_hr add_flags(uint64_t flags)
{
    uint64_t mask;
    CAMEO_CHECK(get_mask(&mask));
    if ((mask & flags) == flags)
        return CAMEO_OK;
    mask |= flags;
    bool chosen = cameo__runtime.mask_chosen;
    cameo_hr hr = mask >> 32 ? cameo_raw_set_event_mask2((uint32_t)mask, (uint32_t)(mask >> 32))
                             : cameo_raw_set_event_mask((uint32_t)mask);
    cameo__runtime.mask_chosen = chosen;
    return hr;
}

cameo_hr cameo_event_mask_add(cameo_scope *s, uint32_t low, uint32_t high)
{
    return cameo__note(s, __func__, add_flags(join(low, high)));
}

static bool is_given(const cameo_profiler *profiler, const cameo__callback_info *callback)
{
    cameo__method function;
    memcpy(&function, (const char *)profiler + callback->offset, sizeof function);
    return function != NULL;
}

static bool can_fire(const cameo__trigger *trigger, uint64_t mask)
{
    for (size_t i = 0; i < sizeof trigger->ways / sizeof *trigger->ways; i++) {
        if (trigger->ways[i] != 0 && (mask & trigger->ways[i]) == trigger->ways[i])
            return true;
    }
    return trigger->ways[0] == 0;
}

// The cheapest flags that fire a callback. An old runtime takes the flags for light GC events
// without a word, and ignores them; there only MONITOR_GC will do.
static uint64_t best_way(const cameo__trigger *trigger)
{
    bool too_new =
        cameo__runtime.version < FIRST_WITH_BASIC_GC && trigger->ways[1] == CAMEO_MONITOR_GC;
    return trigger->ways[too_new ? 1 : 0];
}

void cameo__settle_mask(const cameo_profiler *profiler)
{
    for (size_t i = 0; i < CAMEO__CALLBACK_COUNT; i++) {
        const cameo__callback_info *callback = &cameo__callback_infos[i];
        const cameo__trigger *trigger = &cameo__triggers[callback->trigger];
        uint64_t mask;
        if (!is_given(profiler, callback) || cameo_failed(get_mask(&mask)) ||
            can_fire(trigger, mask))
            continue;
        if (cameo__runtime.mask_chosen) {
            cameo__log(profiler, "%s will not be called until the event mask has %s",
                       callback->name, trigger->needs);
            continue;
        }
        // One callback at a time, so that a flag which is refused after an attach, or to a
        // notification-only profiler, costs only the callbacks that need it.
        cameo_hr hr = add_flags(best_way(trigger));
        if (cameo_failed(hr))
            cameo__log(profiler, "%s will not be called: the runtime refused %s with %s: %s",
                       callback->name, trigger->needs, cameo_hr_name(hr), cameo_hr_message(hr));
    }
}
