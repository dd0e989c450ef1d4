// Chooses the allocation event, and replaces the session when the choice changes. "Ticks" here are
// AllocationTick events. Calls event_session.h, memory.h and the kit.
//
// The runtime has no call that reports what other sessions want. So the agent registers a provider
// of the same name as the runtime's, with two events that it never writes. That provider is called
// back as any session starts or ends, and its events are enabled for the same sessions as the real
// ones.
#include "agent/eventpipe/allocation_session.h"

#include "agent/host/event_session.h"
#include "agent/unwind/memory.h"

#include <stdatomic.h>

#define KEYWORD_SAMPLING UINT64_C(0x80000000000)

// The runtime takes about 0.4 µs to raise a pinned object's event. Each counts for a hundred times
// that, and ticks are turned off from when the sum is this far ahead of the clock until the clock
// has caught up.
#define TIME_PER_PINNED (40 * OS_MICROSECOND)
#define MAX_TIME_AHEAD (2 * OS_SECOND)

typedef enum {
    MODE_OFF,
    MODE_TICKS,
    MODE_SAMPLES,
    MODE_PAUSED,
} mode;

// The first two words of the runtime's EventPipeProvider, and of its EventPipeEvent.
typedef struct {
    uint64_t keywords, sessions;
} enabled_masks;

// The runtime cannot remove a provider, so this lasts as long as the process.
static struct {
    cameo_provider_id provider;
    cameo_event_id tick_event, sampled_event;
} probe;

// Static, because that provider's callback may come at any time.
static struct {
    bool has_sampling;
    atomic_bool may_change, is_changing;
    _Atomic int32_t failure;
    _Atomic mode current;
    event_session session;
    _Atomic uint64_t pinned; // events since the last allocation_session_tick
    uint64_t pinned_until;   // the sum for those before, as a time on the monotonic clock
    atomic_bool is_over_budget;
} state;

// 0 if the runtime's layout is not the expected one.
static int count_sessions(cameo_event_id event, uint64_t keywords)
{
    enabled_masks of_event, of_provider;
    if (!event.value || !memory_read(event.value, &of_event, sizeof of_event) ||
        !memory_read(probe.provider.value, &of_provider, sizeof of_provider) ||
        of_event.keywords != keywords)
        return 0;
    // An event keeps the bit of a session that has ended, until the next change.
    return __builtin_popcountll(of_event.sessions & of_provider.sessions);
}

static mode choose(void)
{
    bool others_want_ticks =
        count_sessions(probe.tick_event, SESSION_KEYWORD_GC) > (state.current == MODE_TICKS);
    bool others_want_samples =
        count_sessions(probe.sampled_event, KEYWORD_SAMPLING) > (state.current == MODE_SAMPLES);
    if (state.has_sampling && (others_want_samples || !others_want_ticks))
        return MODE_SAMPLES;
    return state.is_over_budget && !others_want_ticks ? MODE_PAUSED : MODE_TICKS;
}

static void end_session(cameo_scope *s)
{
    event_session_stop(s, &state.session);
    state.current = MODE_OFF;
}

// The runtime drops an ended session's keywords only at the next change. So the old session ends
// first, and a pause has a session too, which asks for nothing.
static void change_to(cameo_scope *s, mode next)
{
    static const cameo_provider_config providers[] = {
        [MODE_TICKS] = {u"" CAMEO_RUNTIME_PROVIDER, SESSION_KEYWORD_GC, CAMEO_EVENT_LEVEL_VERBOSE,
                        NULL},
        [MODE_SAMPLES] = {u"" CAMEO_RUNTIME_PROVIDER, KEYWORD_SAMPLING,
                          CAMEO_EVENT_LEVEL_INFORMATIONAL, NULL},
        [MODE_PAUSED] = {u"" CAMEO_RUNTIME_PROVIDER, 0, CAMEO_EVENT_LEVEL_CRITICAL, NULL},
    };
    end_session(s);
    state.current = next; // the session is on long before the call returns
    state.session = (event_session){.providers = {providers[next]}, .provider_count = 1};
    cameo_hr hr = event_session_start(s, &state.session, false);
    if (cameo_failed(hr)) {
        state.current = MODE_OFF;
        state.failure = hr.code;
    }
}

// It never waits for another change, which may be waiting for a lock of EventSource's that this
// thread holds. The next allocation_session_tick tries again.
void allocation_session_update(cameo_scope *s, void *unused)
{
    (void)unused;
    if (atomic_exchange(&state.is_changing, true))
        return;
    mode next = state.may_change ? choose() : state.current;
    if (next != state.current)
        change_to(s, next);
    state.is_changing = false;
}

// On the thread that starts or ends a session, so that a new listener misses no tick.
static void CAMEO_CALL on_any_session(const uint8_t *source, uint32_t enabled, uint8_t level,
                                      uint64_t any_keywords, uint64_t all_keywords,
                                      const cameo_filter_data *filter, void *data)
{
    (void)source, (void)enabled, (void)level, (void)any_keywords, (void)all_keywords;
    (void)filter, (void)data;
    if (!state.may_change || state.current == MODE_OFF || !state.has_sampling)
        return;
    cameo_scope s;
    cameo_scope_open(&s);
    allocation_session_update(&s, NULL);
    cameo_scope_close(&s);
}

static cameo_event_id define_event(cameo_scope *s, uint32_t id, uint64_t keywords,
                                   cameo_event_level level)
{
    return cameo_event_pipe_define_event(s, probe.provider, "Unused", id, keywords, 0, level, 0,
                                         false, 0, NULL)
        .value;
}

void allocation_session_prepare(cameo_scope *s)
{
    if (!probe.provider.value)
        probe.provider =
            cameo_event_pipe_create_provider2(s, CAMEO_RUNTIME_PROVIDER, on_any_session).value;
    if (probe.provider.value && !probe.tick_event.value)
        probe.tick_event = define_event(s, 1, SESSION_KEYWORD_GC, CAMEO_EVENT_LEVEL_VERBOSE);
    if (probe.provider.value && !probe.sampled_event.value)
        probe.sampled_event = define_event(s, 2, KEYWORD_SAMPLING, CAMEO_EVENT_LEVEL_INFORMATIONAL);
    state.has_sampling =
        cameo_get_runtime_information(s).value.major >= ALLOCATION_FIRST_WITH_SAMPLING;
    state.pinned = state.pinned_until = 0;
    state.is_over_budget = false;
    state.failure = 0;
    state.may_change = true;
}

void allocation_session_freeze(void)
{
    state.may_change = false;
}

void allocation_session_stop(cameo_scope *s)
{
    while (atomic_exchange(&state.is_changing, true))
        os_sleep(OS_MILLISECOND);
    end_session(s);
    state.is_changing = false;
}

void allocation_session_on_pinned(void)
{
    atomic_fetch_add_explicit(&state.pinned, 1, memory_order_relaxed);
}

static void update_pinned_budget(void)
{
    uint64_t now = os_monotonic_time();
    uint64_t ahead = state.pinned_until > now ? state.pinned_until - now : 0;
    ahead += atomic_exchange(&state.pinned, 0) * TIME_PER_PINNED;
    state.is_over_budget = ahead > (state.is_over_budget ? 0 : MAX_TIME_AHEAD);
    // While another session wants ticks, the events are not caused by the agent.
    bool is_ours =
        count_sessions(probe.tick_event, SESSION_KEYWORD_GC) <= (state.current == MODE_TICKS);
    state.pinned_until = is_ours ? now + ahead : now;
}

bool allocation_session_tick(void)
{
    update_pinned_budget();
    if (state.may_change && !state.is_changing && state.current != MODE_OFF &&
        choose() != state.current)
        helper_thread_start(allocation_session_update, NULL);
    return state.current == MODE_PAUSED;
}

cameo_hr allocation_session_failure(void)
{
    return (cameo_hr){state.failure};
}
