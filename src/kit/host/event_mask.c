// Derives the event mask from the callbacks given, or checks it against them, and hides the kit's
// own flags from the user. Here its two halves are one number, the high half on top.
#include "kit/host/event_mask.h"

#include "kit/base/call.h"
#include "kit/host/instance.h"

#include <cameo/info.h>
#include <string.h>

enum {
    FIRST_WITH_HIGH_MASK = 5,
    FIRST_WITH_BASIC_GC = 10,
};

static atomic_bool gc_flags_crash;
static atomic_bool chosen;          // by the user, so that none is derived
static _Atomic uint32_t own_flags;  // the kit's, in the low half
static _Atomic uint32_t user_flags; // the low half as the user set it

// With a flag for the GC, these add each new region to a table that only a collection creates. So
// after an attach they can write through a null pointer.
static bool is_net7_before_patch_2(void)
{
    uint16_t major = 0, patch = 0;
    return cameo_succeeded(cameo_raw_get_runtime_information(NULL, NULL, &major, NULL, &patch, NULL,
                                                             0, NULL, NULL)) &&
           major == 7 && patch < 2;
}

void cameo__reset_mask(bool attached)
{
    gc_flags_crash = attached && is_net7_before_patch_2();
    chosen = false;
    own_flags = 0;
    user_flags = 0;
}

bool cameo__has_own_flags(uint32_t flags)
{
    return (own_flags & flags) == flags;
}

bool cameo__user_wants(uint32_t flag)
{
    return (user_flags & flag) != 0;
}

// A flag is the user's before the runtime has it, so that no callback after that is dropped.
static cameo_hr set_mask(uint32_t low, uint32_t high)
{
    if (gc_flags_crash && (low & CAMEO_MONITOR_GC || high & CAMEO_HIGH_BASIC_GC))
        return CAMEO_E_UNSUPPORTED_FOR_ATTACHING_PROFILER;
    const uint32_t before = atomic_fetch_or(&user_flags, low);
    const cameo_hr hr = high ? cameo__direct_set_event_mask2(low | own_flags, high)
                             : cameo__direct_set_event_mask(low | own_flags);
    user_flags = cameo_succeeded(hr) ? low : before;
    return hr;
}

static cameo_hr choose_mask(uint32_t low, uint32_t high)
{
    const cameo_hr hr = set_mask(low, high);
    if (cameo_succeeded(hr))
        chosen = true;
    return hr;
}

cameo_hr cameo_raw_set_event_mask(uint32_t events)
{
    return choose_mask(events, 0);
}

cameo_hr cameo_raw_set_event_mask2(uint32_t low, uint32_t high)
{
    CAMEO_CHECK(cameo__need_version(FIRST_WITH_HIGH_MASK));
    return choose_mask(low, high);
}

static cameo_hr hide_own_flags(cameo_hr hr, uint32_t *low)
{
    if (cameo_succeeded(hr))
        *low &= ~own_flags | user_flags;
    return hr;
}

cameo_hr cameo_raw_get_event_mask(uint32_t *events)
{
    return hide_own_flags(cameo__direct_get_event_mask(events), events);
}

cameo_hr cameo_raw_get_event_mask2(uint32_t *low, uint32_t *high)
{
    return hide_own_flags(cameo__direct_get_event_mask2(low, high), low);
}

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
    return set_mask((uint32_t)mask, (uint32_t)(mask >> 32));
}

cameo_hr cameo__add_own_flags(uint32_t flags)
{
    uint64_t mask;
    CAMEO_CHECK(get_mask(&mask));
    const uint32_t before = atomic_fetch_or(&own_flags, flags);
    const cameo_hr hr = set_mask((uint32_t)mask, (uint32_t)(mask >> 32));
    if (cameo_failed(hr))
        own_flags = before;
    return hr;
}

cameo_hr cameo_event_mask_add(cameo_scope *s, uint32_t low, uint32_t high)
{
    return cameo__track(s, __func__, add_flags(join(low, high)));
}

static bool is_given(const cameo_profiler *profiler, const cameo__callback_info *callback)
{
    cameo__method function;
    memcpy(&function, (const char *)profiler + callback->offset, sizeof function);
    return function != NULL;
}

static bool can_fire(const cameo__trigger *trigger, uint64_t mask)
{
    for (size_t i = 0; i < sizeof trigger->alternatives / sizeof *trigger->alternatives; i++) {
        if (trigger->alternatives[i] != 0 &&
            (mask & trigger->alternatives[i]) == trigger->alternatives[i])
            return true;
    }
    return trigger->alternatives[0] == 0;
}

// The cheapest flags that fire a callback. An old runtime accepts the flags for light GC events,
// and silently ignores them; there only MONITOR_GC will do.
static uint64_t best_flags(const cameo__trigger *trigger)
{
    bool too_new = cameo__runtime.version < FIRST_WITH_BASIC_GC &&
                   trigger->alternatives[1] == CAMEO_MONITOR_GC;
    return trigger->alternatives[too_new ? 1 : 0];
}

void cameo__derive_mask(const cameo_profiler *profiler)
{
    for (size_t i = 0; i < CAMEO__CALLBACK_COUNT; i++) {
        const cameo__callback_info *callback = &cameo__callback_infos[i];
        const cameo__trigger *trigger = &cameo__triggers[callback->trigger];
        uint64_t mask;
        if (!is_given(profiler, callback) || cameo_failed(get_mask(&mask)) ||
            can_fire(trigger, mask))
            continue;
        if (chosen) {
            cameo__log(profiler, "%s will not be called until the event mask has %s",
                       callback->name, trigger->needs);
            continue;
        }
        // One callback at a time, so that a flag which is refused after an attach, or to a
        // notification-only profiler, costs only the callbacks that need it.
        cameo_hr hr = add_flags(best_flags(trigger));
        if (cameo_failed(hr))
            cameo__log(profiler, "%s will not be called: the runtime refused %s with %s: %s",
                       callback->name, trigger->needs, cameo_hr_name(hr), cameo_hr_message(hr));
    }
}
