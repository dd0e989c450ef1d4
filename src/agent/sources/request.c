// The `request` event: a record for each ASP.NET Core request. request_events.h gives those that
// end. This adds the ones that no event tells of: those still in flight at the end, and those that
// began before an attach. Runs on the worker.
#include "agent/base/os.h"
#include "agent/heap/epoch.h"
#include "agent/heap/learn.h"
#include "agent/requests/connections.h"
#include "agent/requests/hosting_events.h"
#include "agent/requests/request_ids.h"
#include "agent/requests/request_labels.h"
#include "agent/sources/request_events.h"
#include "agent/sources/request_thinning.h"
#include "agent/sources/source.h"

#include <string.h>

#define FLUSH_PERIOD (500 * OS_MILLISECOND)
// A request that is just beginning has no events yet either, and no endpoint.
#define TIME_TO_BEGIN OS_SECOND
#define MAX_WAIT OS_SECOND                               // for a collection
#define SWEEP_DELAY_PER_CONNECTION (20 * OS_MICROSECOND) // about 200 times what it takes

enum {
    EARLY_CHECKS_PER_TICK = 32,
};

// A request that began before the events were on.
typedef struct {
    ended_request seen; // when it was last seen in flight
    char route[ROUTE_SIZE];
    uint64_t first_seen;
    bool is_over;
} early_request;

typedef struct {
    uint64_t origin;    // of the recording's time, by os_monotonic_time
    uint64_t events_on; // when they were first seen to be, in the recording's time
    uint64_t next_flush, next_sweep;
    hosting_state hosting;
    bool has_requests, is_segment_ending;
    uint32_t last_checked, last_polled;
    request_thinning thinning;
    early_request early[CONNECTIONS_MAX + 1]; // by connection
} request_state;

static request_state *state;

static void place_in_recording(recording_request *record)
{
    record->carried = record->start < state->origin ? state->origin - record->start : 0;
    record->carried = record->carried < record->duration ? record->carried : record->duration;
    record->start = record->start < state->origin ? 0 : record->start - state->origin;
    state->has_requests = true;
}

static void write(const source_context *context, const recording_sample *sample, cameo_bytes data)
{
    ended_request ended;
    memcpy(&ended, data.data, sizeof ended);
    ended.record.route = sample->leaf;
    ended.record.tid = sample->tid;
    place_in_recording(&ended.record);
    request_thinning_add(&state->thinning, context->writer, &ended);
    if (state->is_segment_ending)
        request_thinning_flush(&state->thinning, context->writer);
}

static void write_partial(const source_context *context, const char *route,
                          const ended_request *seen)
{
    recording_request record = seen->record;
    record.route = recording_intern_string(context->writer, route);
    record.trace_id.data = seen->trace_id;
    place_in_recording(&record);
    recording_write(context->writer, &record);
}

typedef enum {
    CONNECTION_UNREAD, // for a collection
    CONNECTION_IDLE,
    CONNECTION_BUSY,
} connection_state;

static connection_state read_connection(cameo_scope *s, uint32_t number, kestrel_request *request,
                                        ended_request *seen)
{
    object_reader r;
    bool is_busy;
    uint32_t epoch;
    do {
        if (!heap_hold_begin())
            return CONNECTION_UNREAD;
        epoch = heap_epoch();
        uintptr_t protocol = connections_address(number);
        heap_hold_end();
        r = (object_reader){0};
        is_busy = kestrel_read(&r, protocol, request) && kestrel_read_hosting(&r, request) &&
                  kestrel_is_active(&r, request);
        bool has_trace = is_busy && kestrel_trace_id(&r, request, seen->trace_id);
        seen->record = (recording_request){.trace_id.size = has_trace ? sizeof seen->trace_id : 0};
    } while (r.has_met_new_class && heap_learn_queued(s));
    return !heap_epoch_holds(epoch) ? CONNECTION_UNREAD
           : is_busy                ? CONNECTION_BUSY
                                    : CONNECTION_IDLE;
}

// Fills in a request that is in flight. It is known to have been since `start`.
static void set_in_flight(recording_request *record, uint64_t id, uint64_t start, uint32_t partial)
{
    record->id = id;
    record->start = start;
    record->duration = os_monotonic_time() - start;
    record->partial = partial;
}

static void update_early(const source_context *context, uint32_t number, bool is_in_flight,
                         const kestrel_request *request, const ended_request *seen)
{
    early_request *early = &state->early[number];
    if (is_in_flight) {
        early->first_seen = early->first_seen ? early->first_seen : samples_now();
        if (!request->endpoint.kind && samples_now() - early->first_seen < TIME_TO_BEGIN)
            return;
        early->seen = *seen;
        memcpy(early->route, request->route, sizeof early->route);
        set_in_flight(&early->seen.record, number, state->origin + state->events_on,
                      RECORDING_REQUEST_BEGAN_EARLIER);
        return;
    }
    early->is_over = true;
    if (early->seen.record.id)
        write_partial(context, early->route, &early->seen);
}

static bool is_early(uint32_t number)
{
    return connections_is_pinned(number) && !state->early[number].is_over;
}

// False if a collection kept it from being read.
static bool check_connection(const source_context *context, uint32_t number, bool is_ending)
{
    kestrel_request request;
    ended_request seen;
    connection_state found = read_connection(context->scope, number, &request, &seen);
    if (found == CONNECTION_UNREAD)
        return false;
    if (is_early(number))
        update_early(context, number, found == CONNECTION_BUSY && !request.has_events, &request,
                     &seen);
    if (!is_ending || found != CONNECTION_BUSY)
        return true;
    if (is_early(number) && state->early[number].seen.record.id)
        seen = state->early[number].seen;
    else if (request.start)
        set_in_flight(&seen.record, request.start, request.start, 0);
    else
        return true; // it is just beginning
    seen.record.partial |= RECORDING_REQUEST_UNFINISHED;
    write_partial(context, request.route, &seen);
    return true;
}

static void check_early(const source_context *context)
{
    uint32_t last = connections_last();
    for (uint32_t i = 0, checks = 0; i < last && checks < EARLY_CHECKS_PER_TICK; i++) {
        uint32_t number = state->last_checked = state->last_checked % last + 1;
        if (is_early(number) && ++checks)
            check_connection(context, number, false);
    }
}

static bool can_wait_until(uint64_t deadline)
{
    if (samples_now() >= deadline)
        return false;
    os_sleep(OS_POLL_PERIOD);
    return true;
}

static void write_in_flight(const source_context *context)
{
    uint64_t deadline = samples_now() + MAX_WAIT;
    state->is_segment_ending = true;
    request_thinning_flush(&state->thinning, context->writer);
    uint32_t last = connections_last(), unread = 0;
    bool is_swept;
    while (!(is_swept = connections_sweep(context->scope)) && can_wait_until(deadline))
        continue;
    for (uint32_t number = 1; number <= last; number++) {
        bool is_read = false;
        while (is_swept && !(is_read = check_connection(context, number, true)) &&
               can_wait_until(deadline))
            continue;
        unread += !is_read;
    }
    samples_count_loss(RECORDING_EVENT_REQUEST, LOSS_NO_CONNECTION, unread);
}

static void begin_segment(const source_context *context)
{
    (void)context;
    state->is_segment_ending = false;
}

static void watch_host(const source_context *context)
{
    if (state->hosting == HOSTING_EVENTS_ON)
        return;
    bool was_off = state->hosting == HOSTING_EVENTS_OFF;
    state->hosting = hosting_events_state(context->scope);
    state->events_on = samples_now();
    if (state->hosting != HOSTING_EVENTS_ON || !context->attached)
        return;
    request_ids_set_events_on(state->origin + state->events_on);
    request_labels_improve();
    if (was_off)
        source_note(context, RECORDING_EVENT_REQUEST,
                    "requests are missing from the first %.1f s, until the program let its events "
                    "be turned on",
                    (double)state->events_on / OS_SECOND);
}

static void poll(const source_context *context)
{
    request_ids_add_waiting(context->scope);
    if (connections_last() != state->last_polled)
        check_early(context);
    state->last_polled = connections_last();
}

static void tick(const source_context *context)
{
    watch_host(context);
    request_ids_add_waiting(context->scope);
    if (samples_now() >= state->next_sweep && connections_sweep(context->scope))
        state->next_sweep = samples_now() + connections_last() * SWEEP_DELAY_PER_CONNECTION;
    check_early(context);
    if (samples_now() >= state->next_flush) {
        request_thinning_flush(&state->thinning, context->writer);
        state->next_flush = samples_now() + FLUSH_PERIOD;
    }
}

static bool acquire(const source_context *context, agent_error *error)
{
    (void)context;
    void *memory = arena_alloc(connections_size);
    if (!memory)
        return agent_fail(error, ARENA_NO_MEMORY);
    connections_start(memory);
    return true;
}

static bool is_named(const source_context *context)
{
    return !(context->options->optional_events >> RECORDING_EVENT_REQUEST & 1);
}

static void start(const source_context *context, void *memory)
{
    state = memory;
    state->origin = samples_origin();
    request_events_start();
    request_ids_set_events_on(0);
    watch_host(context);
    recording_write(context->writer, &(recording_source){.event = RECORDING_EVENT_REQUEST});
    uint32_t missing =
        recording_events[RECORDING_EVENT_REQUEST].implies & ~context->options->events;
    if (missing)
        source_note(context, RECORDING_EVENT_REQUEST,
                    "this process cannot give %s, so less of a request's time is explained",
                    recording_list_events(missing, " or ").text);
}

static void stop(const source_context *context)
{
    connections_stop(context->scope);
    if (state->has_requests)
        return;
    watch_host(context);
    if (state->hosting == HOSTING_EVENTS_OFF)
        source_note(context, RECORDING_EVENT_REQUEST,
                    "ASP.NET Core raises no events, as EventSource is switched off: build the "
                    "program with EventSourceSupport=true. Samples still have their routes");
    else if (state->hosting == HOSTING_ABSENT && is_named(context))
        source_note(context, RECORDING_EVENT_REQUEST,
                    "the program has no ASP.NET Core host, so it has no requests: -e await shows "
                    "what its async methods wait for");
}

const agent_source request_source = {
    .sessions.requests = true,
    .state_size = sizeof *state,
    .acquire = acquire,
    .start = start,
    .tick = tick,
    .poll = poll,
    .end_segment = write_in_flight,
    .begin_segment = begin_segment,
    .finish = write_in_flight,
    .stop = stop,
    .write = write,
    .on_hosting_event = request_events_take,
    .on_suspending = request_events_on_suspending,
    .on_resuming = request_events_on_resuming,
    .on_resumed = request_events_on_resumed,
};
