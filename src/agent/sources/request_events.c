// A request may take only microseconds, so once its connection is known it is read in place, with
// no system call, while collections are held off.
#include "agent/sources/request_events.h"

#include "agent/base/os.h"
#include "agent/code/code_map.h"
#include "agent/heap/epoch.h"
#include "agent/requests/connections.h"
#include "agent/requests/kestrel.h"
#include "agent/requests/protocol_search.h"
#include "agent/sampling/samples.h"
#include "agent/sources/request_thinning.h"

#include <string.h>

// The thread would wait for the collection as soon as it returned; but the agent may be stopping.
#define MAX_WAIT OS_SECOND

enum {
    REQUEST_START = 3,
    REQUEST_STOP = 4,
    ATTEMPTS = 8,
    // An event that cannot be read costs a walk or a search. After this many in a row, as with
    // another server or other fields, only some are tried.
    MAX_FAILURES = 256,
    EVENTS_PER_TRY = 63, // odd, since starts and stops may alternate
};

typedef enum {
    RUNTIME_RUNNING,
    RUNTIME_SUSPENDING,
    RUNTIME_RESUMING,
} runtime_phase;

typedef struct {
    own_frame frame;
    object_reader reader;
    bool is_stop, has_room;
    kestrel_request request;
    ended_request ended;
} hosting_event;

static call_path paths[2]; // to each event
static atomic_bool has_found_frame;
static _Atomic runtime_phase phase;
static _Atomic uint32_t resumptions;
static _Atomic uint64_t failures; // in a row

void request_events_start(void)
{
    memset(paths, 0, sizeof paths);
    has_found_frame = false;
    phase = RUNTIME_RUNNING;
    failures = 0;
}

static bool hold_heap(void)
{
    for (uint64_t waited = 0; !heap_hold_begin(); waited += OS_POLL_PERIOD) {
        if (waited >= MAX_WAIT)
            return false;
        os_sleep(OS_POLL_PERIOD);
    }
    return true;
}

static bool read_whole(hosting_event *e, uintptr_t protocol)
{
    return kestrel_read(&e->reader, protocol, &e->request) &&
           kestrel_read_hosting(&e->reader, &e->request) && e->request.has_events;
}

// A new connection is read with every guard first.
static bool read_held(cameo_scope *s, hosting_event *e)
{
    object_reader *r = &e->reader;
    *r = (object_reader){.is_direct = reader_may_be_direct()};
    uintptr_t protocol = protocol_search_own_frame(r, &e->frame, heap_epoch());
    e->has_room = true;
    if (!connections_find(r, protocol)) {
        r->is_direct = false;
        if (!read_whole(e, protocol))
            return false;
        if (code_map_has_finished_rundown())
            e->has_room = connections_add(s, protocol, false);
    } else if (e->is_stop && !read_whole(e, protocol)) {
        return false;
    }
    if (!e->is_stop)
        return true;
    bool has_trace = kestrel_trace_id(r, &e->request, e->ended.trace_id);
    e->ended.record =
        (recording_request){.id = e->request.start,
                            .start = e->request.start,
                            .status = kestrel_status(&e->request),
                            .failed = kestrel_has_failed(r, &e->request),
                            .trace_id.size = has_trace ? sizeof e->ended.trace_id : 0};
    return e->request.start != 0;
}

void request_events_on_suspending(cameo_suspend_reason reason)
{
    (void)reason;
    phase = RUNTIME_SUSPENDING;
}

void request_events_on_resuming(void)
{
    phase = RUNTIME_RESUMING;
}

void request_events_on_resumed(void)
{
    resumptions++;
    atomic_compare_exchange_strong(&phase, &(runtime_phase){RUNTIME_RESUMING}, RUNTIME_RUNNING);
}

// To suspend a thread the runtime may replace one of its return addresses, until it resumes. The
// thread waits only during a suspension, when it could not run managed code either.
static bool find_frame(cameo_scope *s, hosting_event *e)
{
    for (int i = 1;; i++) {
        uint32_t before = resumptions;
        if (own_frame_find(s, &paths[e->is_stop], &e->frame))
            break;
        if (!has_found_frame || i == ATTEMPTS)
            return false;
        for (uint64_t waited = 0; phase != RUNTIME_RUNNING && resumptions == before;
             waited += OS_POLL_PERIOD) {
            if (waited >= MAX_WAIT)
                return false;
            os_sleep(OS_POLL_PERIOD);
        }
        if (resumptions == before)
            return false;
    }
    if (!has_found_frame)
        has_found_frame = true;
    return true;
}

// The first requests meet classes that the worker has not seen yet.
static bool try_request(cameo_scope *s, hosting_event *e)
{
    if (!heap_classes_are_usable() || !find_frame(s, e))
        return false;
    for (int i = 1; hold_heap(); i++) {
        bool is_read = read_held(s, e);
        heap_hold_end();
        if (!e->reader.has_met_new_class || i == ATTEMPTS)
            return is_read;
        heap_learn_queued(s);
    }
    return false;
}

static bool read_request(cameo_scope *s, hosting_event *e)
{
    uint64_t failed = failures;
    bool is_read = (failed < MAX_FAILURES || failed % EVENTS_PER_TRY == 0) && try_request(s, e);
    if (!is_read)
        failures++;
    else if (failed)
        failures = 0;
    return is_read;
}

static void take_start(cameo_scope *s)
{
    hosting_event e;
    e.is_stop = false;
    if (read_request(s, &e) && !e.has_room)
        samples_count_loss(RECORDING_EVENT_REQUEST, LOSS_NO_CONNECTION, 1);
}

static void take_stop(cameo_scope *s)
{
    hosting_event e;
    e.is_stop = true;
    uint64_t end = os_monotonic_time();
    if (!read_request(s, &e) || e.request.start > end) {
        samples_count_loss(RECORDING_EVENT_REQUEST, LOSS_NO_REQUEST, 1);
        return;
    }
    e.ended.record.duration = end - e.request.start;
    uint32_t tid = cameo_get_thread_info(s, cameo_get_current_thread_id(s).value).value;
    samples_submit(&(agent_sample){
        .record = {.event = RECORDING_EVENT_REQUEST, .time = end - samples_origin(), .tid = tid},
        .leaf = e.request.route,
        .data = {(const uint8_t *)&e.ended, sizeof e.ended}});
}

void request_events_take(cameo_scope *s, const cameo_event *event)
{
    if (event->id == REQUEST_START)
        take_start(s);
    else if (event->id == REQUEST_STOP)
        take_stop(s);
}
