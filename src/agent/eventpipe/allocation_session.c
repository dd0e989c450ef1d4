// Chooses the allocation event, and replaces the session when the choice changes. Calls
// helper_thread.h, memory.h and the kit.
//
// The runtime has no call that tells what other sessions want. So the agent registers a provider of
// the same name as the runtime's, with two events that it never writes. That provider is called
// back as any session starts or ends, and its events are enabled for the same sessions as the real
// ones.
#include "agent/eventpipe/allocation_session.h"

#include "agent/eventpipe/sessions.h"
#include "agent/host/helper_thread.h"
#include "agent/unwind/memory.h"

#include <stdatomic.h>

#define KEYWORD_SAMPLING UINT64_C(0x80000000000)

// The runtime takes about 0.4 µs to raise a pinned object's event.
#define TIME_PER_PINNED (40 * OS_MICROSECOND)
#define MAX_TIME_OWED (2 * OS_SECOND)

typedef enum {
    MODE_OFF,
    MODE_TICKS,
    MODE_SAMPLES,
    MODE_RESTING,
} mode;

// The first two words of the runtime's EventPipeProvider, and of its EventPipeEvent.
typedef struct {
    uint64_t keywords, sessions;
} enablement;

// These last as long as the process.
static cameo_provider_id provider;
static cameo_event_id tick_event, sampled_event;

static bool has_sampling;
static atomic_bool may_change, is_changing, has_failed;
static _Atomic mode current;
static cameo_session_id session;
static _Atomic uint64_t pinned; // events since the last review
static uint64_t paid_until;     // for those before
static atomic_bool is_in_debt;

// 0 if the runtime's layout is not the expected one.
static int count_sessions(cameo_event_id event, uint64_t keywords)
{
    enablement of_event, of_provider;
    if (!event.value || !memory_read(event.value, &of_event, sizeof of_event) ||
        !memory_read(provider.value, &of_provider, sizeof of_provider) ||
        of_event.keywords != keywords)
        return 0;
    // An event keeps the bit of a session that has ended, until the next change.
    return __builtin_popcountll(of_event.sessions & of_provider.sessions);
}

static mode choose(void)
{
    bool others_want_ticks =
        count_sessions(tick_event, SESSION_KEYWORD_GC) > (current == MODE_TICKS);
    bool others_want_samples =
        count_sessions(sampled_event, KEYWORD_SAMPLING) > (current == MODE_SAMPLES);
    if (has_sampling && (others_want_samples || !others_want_ticks))
        return MODE_SAMPLES;
    return is_in_debt && !others_want_ticks ? MODE_RESTING : MODE_TICKS;
}

static void end_session(cameo_scope *s)
{
    if (session.value)
        cameo_hr_ignore(cameo_event_pipe_stop_session(s, session));
    session = (cameo_session_id){0};
    current = MODE_OFF;
}

// The runtime drops an ended session's keywords only at the next change. So the old session ends
// first, and a rest has a session too, which asks for nothing.
static cameo_hr change_to(cameo_scope *s, mode next)
{
    static const cameo_provider_config providers[] = {
        [MODE_TICKS] = {u"" CAMEO_RUNTIME_PROVIDER, SESSION_KEYWORD_GC, CAMEO_EVENT_LEVEL_VERBOSE,
                        NULL},
        [MODE_SAMPLES] = {u"" CAMEO_RUNTIME_PROVIDER, KEYWORD_SAMPLING,
                          CAMEO_EVENT_LEVEL_INFORMATIONAL, NULL},
        [MODE_RESTING] = {u"" CAMEO_RUNTIME_PROVIDER, 0, CAMEO_EVENT_LEVEL_CRITICAL, NULL},
    };
    end_session(s);
    current = next; // the session is on long before the call returns
    cameo_session_id_result started = cameo_event_pipe_start_session(s, 1, &providers[next], false);
    session = started.value;
    if (session.value)
        return CAMEO_OK;
    current = MODE_OFF;
    has_failed = true;
    return cameo_failed(started.hr) ? started.hr : CAMEO_E_FAIL;
}

// It never waits for another change, which may be waiting for a lock of EventSource's that this
// thread holds. The next review makes up for that.
static cameo_hr settle(cameo_scope *s)
{
    if (atomic_exchange(&is_changing, true))
        return CAMEO_OK;
    mode next = may_change ? choose() : current;
    cameo_hr hr = next == current ? CAMEO_OK : change_to(s, next);
    is_changing = false;
    return hr;
}

static void settle_or_leave(cameo_scope *s)
{
    cameo_hr_ignore(settle(s));
}

// On the thread that starts or ends a session, so that a new listener misses no tick.
static void CAMEO_CALL on_any_session(const uint8_t *source, uint32_t enabled, uint8_t level,
                                      uint64_t any_keywords, uint64_t all_keywords,
                                      const cameo_filter_data *filter, void *data)
{
    (void)source, (void)enabled, (void)level, (void)any_keywords, (void)all_keywords;
    (void)filter, (void)data;
    if (!may_change || current == MODE_OFF || !has_sampling)
        return;
    cameo_scope s;
    cameo_scope_open(&s);
    settle_or_leave(&s);
    cameo_scope_close(&s);
}

static cameo_event_id define_event(cameo_scope *s, uint32_t id, uint64_t keywords,
                                   cameo_event_level level)
{
    return cameo_event_pipe_define_event(s, provider, "Unused", id, keywords, 0, level, 0, false, 0,
                                         NULL)
        .value;
}

void allocation_session_prepare(cameo_scope *s)
{
    if (!provider.value)
        provider =
            cameo_event_pipe_create_provider2(s, CAMEO_RUNTIME_PROVIDER, on_any_session).value;
    if (provider.value && !tick_event.value)
        tick_event = define_event(s, 1, SESSION_KEYWORD_GC, CAMEO_EVENT_LEVEL_VERBOSE);
    if (provider.value && !sampled_event.value)
        sampled_event = define_event(s, 2, KEYWORD_SAMPLING, CAMEO_EVENT_LEVEL_INFORMATIONAL);
    has_sampling = cameo_get_runtime_information(s).value.major >= ALLOCATION_FIRST_WITH_SAMPLING;
    pinned = paid_until = 0;
    is_in_debt = false;
    has_failed = false;
    may_change = true;
}

cameo_hr allocation_session_start(cameo_scope *s)
{
    return settle(s);
}

void allocation_session_freeze(void)
{
    may_change = false;
}

void allocation_session_stop(cameo_scope *s)
{
    while (atomic_exchange(&is_changing, true))
        os_sleep(OS_MILLISECOND);
    end_session(s);
    is_changing = false;
}

void allocation_session_on_pinned(void)
{
    atomic_fetch_add_explicit(&pinned, 1, memory_order_relaxed);
}

static void charge_for_pinned(void)
{
    uint64_t now = os_monotonic_time();
    uint64_t owed = paid_until > now ? paid_until - now : 0;
    owed += atomic_exchange(&pinned, 0) * TIME_PER_PINNED;
    is_in_debt = owed > (is_in_debt ? 0 : MAX_TIME_OWED);
    // While another session wants ticks, the events are not the agent's doing.
    bool is_ours = count_sessions(tick_event, SESSION_KEYWORD_GC) <= (current == MODE_TICKS);
    paid_until = is_ours ? now + owed : now;
}

bool allocation_session_review(void)
{
    charge_for_pinned();
    if (may_change && !is_changing && current != MODE_OFF && choose() != current)
        helper_thread_start(settle_or_leave);
    return current == MODE_RESTING;
}

bool allocation_session_has_failed(void)
{
    return has_failed;
}

bool allocation_session_has_ticks(void)
{
    return current == MODE_TICKS;
}
