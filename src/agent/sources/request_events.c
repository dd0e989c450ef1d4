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

// The thread would wait for the collection as soon as it returned; but the agent may be stopping.
#define MAX_WAIT OS_SECOND

enum {
    REQUEST_START = 3,
    REQUEST_STOP = 4,
    MAX_FRAMES = 24,
    ATTEMPTS = 8,
    MAX_METHOD_SEARCHES = 256,
};

typedef struct {
    stack_view view;
    object_reader reader;
    bool is_stop, has_room;
    kestrel_request request;
    ended_request ended;
} hosting_event;

static bool is_direct_allowed;
static atomic_int method_searches;

void request_events_start(bool can_read_directly)
{
    is_direct_allowed = can_read_directly;
    method_searches = 0;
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
    *r = (object_reader){.is_direct = is_direct_allowed && code_map_has_finished_rundown()};
    uintptr_t protocol = protocol_search_stack(r, &e->view, heap_epoch());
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

// The first requests meet classes and code that the worker has not seen yet.
static bool read_request(cameo_scope *s, hosting_event *e)
{
    bool is_read = false;
    for (int i = 0; i < ATTEMPTS && heap_classes_are_usable(); i++) {
        if (!hold_heap())
            return false;
        is_read = read_held(s, e);
        heap_hold_end();
        if (e->reader.has_met_new_class)
            heap_learn_queued(s);
        else if (!is_read && i == 0 && method_searches < MAX_METHOD_SEARCHES && ++method_searches)
            code_map_watch_own_frames(s, e->view.frames, e->view.count);
        else
            break;
    }
    return is_read;
}

void request_events_take(cameo_scope *s, const cameo_event *event)
{
    if (event->id != REQUEST_START && event->id != REQUEST_STOP)
        return;
    hosting_event e;
    e.is_stop = event->id == REQUEST_STOP;
    uint64_t end = e.is_stop ? os_monotonic_time() : 0;
    uint32_t tid = os_thread_id();
    agent_thread *thread = threads_find(tid);
    unwind_bounds *bounds = thread ? &thread->bounds : NULL;
    code_frame frames[MAX_FRAMES];
    uintptr_t stack_pointers[MAX_FRAMES];
    unwind_result walk = unwind_here(UNWIND_FROM_MANAGED, bounds,
                                     (unwind_output){frames, MAX_FRAMES, stack_pointers});
    e.view = (stack_view){tid, walk.count, frames, stack_pointers, bounds};
    bool is_read = read_request(s, &e);
    if (!e.is_stop) {
        if (is_read && !e.has_room)
            samples_count_loss(RECORDING_EVENT_REQUEST, LOSS_NO_CONNECTION, 1);
    } else if (!is_read || e.request.start > end) {
        samples_count_loss(RECORDING_EVENT_REQUEST, LOSS_NO_REQUEST, 1);
    } else {
        e.ended.record.duration = end - e.request.start;
        samples_submit(
            &(agent_sample){.record = {.event = RECORDING_EVENT_REQUEST, .tid = tid, .time = 1},
                            .leaf = e.request.route,
                            .data = {(const uint8_t *)&e.ended, sizeof e.ended}});
    }
}
