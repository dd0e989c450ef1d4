// The `gc` event: each collection, and each time that the runtime suspends all managed threads. It
// also notifies `live` when collections end.
#include "agent/base/os.h"
#include "agent/base/payload.h"
#include "agent/code/code_map.h"
#include "agent/sources/live.h"

#include <pthread.h>
#include <string.h>

enum {
    TYPE_BACKGROUND = 1,
    SUSPEND_FOR_GC = 1,
    REASON_UNKNOWN = 8, // of a pause; not one of the runtime's
    MAX_HISTORY_SIZE = 1024,
};

#define NAME_OF(names, n) \
    ((n) < sizeof(names) / sizeof *(names) && (names)[n] ? (names)[n] : "Other")

static const char *const collection_reasons[] = {
    "AllocSmall",
    "Induced",
    "LowMemory",
    "Empty",
    "AllocLarge",
    "OutOfSpaceSOH",
    "OutOfSpaceLOH",
    "InducedNotForced",
    "Stress",
    "InducedLowMemory",
    "InducedCompacting",
    "LowMemoryHost",
    "ProvisionalFullGC",
    "LowMemoryHostBlocking",
    [17] = "InducedAggressive",
};

static const char *const pause_reasons[] = {
    [1] = "GC", [4] = "Shutdown", [5] = "Debugger",
    [6] = "GC", [7] = "Debugger", [REASON_UNKNOWN] = "Unknown",
};

typedef struct {
    recording_span span; // its `kind` is 0 unless it is still to be submitted
    uint32_t number, reason;
    uint32_t heaps, heaps_reported; // how many there are, and how many of their sizes have come
    bool has_ended;
} collection;

typedef struct {
    uint64_t time;
    uint32_t reason;
} pause_request;

// Collections run on several threads, and blocking ones come and go inside a background one.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
typedef struct {
    bool wants_gc, wants_live;
    collection blocking, background;
    recording_span pause;
    uint32_t pause_reason;
    uint64_t last_restart;
    size_t history_size; // of the last one in this collection
    uint8_t history[MAX_HISTORY_SIZE];
    pause_request threads[THREADS_MAX];
} gc_state;

static gc_state *state;

static void submit(recording_span *span, const char *reason)
{
    unsigned serves =
        (state->wants_gc ? 1u << RECORDING_EVENT_GC : 0) |
        (state->wants_live && span->kind == RECORDING_SPAN_GC ? 1u << RECORDING_EVENT_LIVE : 0);
    if (span->kind && serves)
        samples_submit(&(agent_sample){.record = {.event = RECORDING_EVENT_GC, .tid = span->tid},
                                       .leaf = reason,
                                       .data = {(const uint8_t *)span, sizeof *span},
                                       .serves = serves});
    span->kind = 0;
}

// The server GC reports the sizes after a background collection's end, and otherwise before.
static void submit_if_complete(collection *gc)
{
    if (gc->has_ended && gc->heaps && gc->heaps_reported == gc->heaps)
        submit(&gc->span, NAME_OF(collection_reasons, gc->reason));
}

static collection *innermost(void)
{
    return state->blocking.span.kind && !state->blocking.has_ended ? &state->blocking
                                                                   : &state->background;
}

static void on_start(const cameo_event *event)
{
    clr_gc_start gc;
    if (!clr_read_gc_start(event, &gc))
        return;
    collection *place = gc.type == TYPE_BACKGROUND ? &state->background : &state->blocking;
    if (place->has_ended) // and its sizes never came
        submit(&place->span, NAME_OF(collection_reasons, place->reason));
    *place = (collection){.span = {.kind = RECORDING_SPAN_GC,
                                   .start = samples_now(),
                                   .tid = os_thread_id(),
                                   .generation = gc.depth},
                          .number = gc.count,
                          .reason = gc.reason};
}

static void on_global_history(const cameo_event *event)
{
    clr_global_history history;
    state->history_size = 0;
    if (clr_read_global_history(event, &history))
        innermost()->heaps = history.num_heaps;
}

// The size of a generation's objects is its own, less its two kinds of free space.
static uint64_t size_in_use(uint64_t size, uint64_t free_list, uint64_t free_objects)
{
    return size > free_list + free_objects ? size - free_list - free_objects : 0;
}

// Each other session of a profiler's, such as one for allocation ticks or a heap snapshot, delivers
// the GC's events again, right after the first. Only this one would then count twice. It has its
// heap's number, so no two of one collection are equal.
static bool is_repeat(cameo_bytes payload)
{
    bool repeats = payload.size == state->history_size &&
                   memcmp(payload.data, state->history, payload.size) == 0;
    state->history_size = payload.size > sizeof state->history ? 0 : payload.size;
    memcpy(state->history, payload.data, state->history_size);
    return repeats;
}

static void on_heap_history(const cameo_event *event)
{
    clr_heap_history history;
    if (!clr_read_heap_history(event, &history) || is_repeat(event->payload))
        return;
    collection *gc = innermost();
    clr_heap_history_item g;
    for (uint32_t i = 0; i < history.count && clr_read_heap_history_item(&history.rest, &g); i++) {
        gc->span.heap_before += size_in_use(g.size_before, g.free_list_before, g.free_obj_before);
        gc->span.heap_after += size_in_use(g.size_after, g.free_list_after, g.free_obj_after);
    }
    gc->heaps_reported++;
    submit_if_complete(gc);
}

static void on_end(const cameo_event *event)
{
    clr_gc_end end;
    if (!clr_read_gc_end(event, &end))
        return;
    collection *gc = state->background.number == end.count ? &state->background : &state->blocking;
    if (gc->number != end.count) // it began before the recording
        return;
    gc->span.duration = samples_now() - gc->span.start;
    gc->has_ended = true;
    submit_if_complete(gc);
}

// Several threads may ask for a pause at once; they get theirs in turn.
static void on_suspend_begin(const cameo_event *event)
{
    agent_thread *thread = threads_find(os_thread_id());
    clr_suspend_begin suspend;
    if (thread && clr_read_suspend_begin(event, &suspend))
        state->threads[threads_index(thread)] = (pause_request){samples_now(), suspend.reason};
}

static void begin_pause(uint64_t start, uint32_t reason)
{
    state->pause =
        (recording_span){.kind = RECORDING_SPAN_PAUSE, .start = start, .tid = os_thread_id()};
    state->pause_reason = reason;
}

static void on_suspend_end(const cameo_event *event)
{
    (void)event;
    const agent_thread *thread = threads_find(os_thread_id());
    pause_request request = thread ? state->threads[threads_index(thread)] : (pause_request){0};
    if (!request.time)
        request = (pause_request){samples_now(), SUSPEND_FOR_GC};
    begin_pause(request.time > state->last_restart ? request.time : state->last_restart,
                request.reason);
}

// The first pause to end may have begun before the recording.
static void end_pause(void)
{
    if (!state->pause.kind && !state->last_restart)
        begin_pause(0, REASON_UNKNOWN);
    if (!state->pause.kind)
        return;
    state->last_restart = samples_now();
    state->pause.duration = state->last_restart - state->pause.start;
    submit(&state->pause, NAME_OF(pause_reasons, state->pause_reason));
}

// The event for the restart's end comes after the threads resume, and often after one of them
// has taken this thread's core.
static void on_restart_begin(const cameo_event *event)
{
    (void)event;
    end_pause();
    // One that is announced as a background collection may block after all.
    state->background.span.background |= !state->background.has_ended;
}

static void on_runtime_event(cameo_scope *s, const cameo_event *event)
{
    (void)s;
    static void (*const handlers[])(const cameo_event *event) = {
        [CLR_GC_START] = on_start,
        [CLR_GC_END] = on_end,
        [CLR_GC_RESTART_EE_BEGIN] = on_restart_begin,
        [CLR_GC_SUSPEND_EE_END] = on_suspend_end,
        [CLR_GC_SUSPEND_EE_BEGIN] = on_suspend_begin,
        [CLR_GC_PER_HEAP_HISTORY] = on_heap_history,
        [CLR_GC_GLOBAL_HEAP_HISTORY] = on_global_history,
    };
    if (event->id >= sizeof handlers / sizeof *handlers || !handlers[event->id])
        return;
    pthread_mutex_lock(&lock);
    handlers[event->id](event);
    pthread_mutex_unlock(&lock);
}

// These two matter only while no events come, as during ProcessExit: the events have more detail.
static void on_suspending(cameo_suspend_reason reason)
{
    bool is_for_gc = reason == CAMEO_SUSPEND_FOR_GC || reason == CAMEO_SUSPEND_FOR_GC_PREP;
    pthread_mutex_lock(&lock);
    if (!state->pause.kind)
        begin_pause(samples_now(), is_for_gc ? SUSPEND_FOR_GC : 0);
    pthread_mutex_unlock(&lock);
}

static void on_resuming(void)
{
    pthread_mutex_lock(&lock);
    end_pause();
    pthread_mutex_unlock(&lock);
}

// The rundown is unfinished only during a pause that was in progress at the attach.
static void finish(const source_context *context)
{
    (void)context;
    pthread_mutex_lock(&lock);
    if (state->pause.kind || !code_map_has_finished_rundown())
        end_pause();
    pthread_mutex_unlock(&lock);
}

static void write(const source_context *context, const recording_sample *sample, cameo_bytes data)
{
    recording_span span = *(const recording_span *)(const void *)data.data;
    span.text = sample->leaf;
    if (state->wants_gc)
        recording_write(context->writer, &span);
    if (state->wants_live && span.kind == RECORDING_SPAN_GC)
        live_after_collection(&span);
}

static void start(const source_context *context, void *memory)
{
    state = memory;
    threads_add_array(state->threads, sizeof *state->threads);
    state->wants_gc = agent_options_want(context->options, RECORDING_EVENT_GC);
    state->wants_live = agent_options_want(context->options, RECORDING_EVENT_LIVE);
    if (state->wants_gc)
        recording_write(context->writer, &(recording_source){.event = RECORDING_EVENT_GC});
}

const agent_source gc_source = {
    .also_serves = RECORDING_EVENT_LIVE,
    .mask = CAMEO_MONITOR_SUSPENDS,
    .sessions.collections = true,
    .state_size = sizeof *state,
    .start = start,
    .finish = finish,
    .write = write,
    .on_runtime_event = on_runtime_event,
    .on_suspending = on_suspending,
    .on_resuming = on_resuming,
};
