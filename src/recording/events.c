// The table of events. pprof's types are Go's where it has them, since other tools go by those.
// Pyroscope's are those of Grafana's own .NET agent, so that queries written for it still work.
#include "recording/events.h"

#include <stdio.h>
#include <string.h>

// clang-format off
const recording_event_info recording_events[RECORDING_EVENT_COUNT] = {
    [RECORDING_EVENT_NONE] = {.name = ""},
    [RECORDING_EVENT_CPU] = {
        "cpu", UNIT_NANOSECONDS,
        .has_stacks = true, .is_periodic = true,
        .counted = "samples", .title = "CPU", .busy = "cores",
        .pprof = {.count = "samples", .value = "cpu"},
        .pyroscope_name = "process_cpu", .pyroscope = {"cpu_samples", "cpu", "cpu", "nanoseconds"}},
    [RECORDING_EVENT_WALL] = {
        "wall", UNIT_NANOSECONDS,
        .has_stacks = true, .is_periodic = true, .has_waits = true, .has_states = true,
        .shows_sites = true, .counted = "samples", .title = "Wall clock",
        .pprof = {.count = "samples", .value = "wall"},
        .pyroscope_name = "wall", .pyroscope = {NULL, "wall", "cpu", "nanoseconds"}},
    [RECORDING_EVENT_ALLOC] = {
        "alloc", UNIT_BYTES, .oldest_runtime = 6,
        .has_stacks = true,
        .shows_sites = true, .counted = "objects", .title = "Allocations",
        .pprof = {.count = "alloc_objects", .value = "alloc_space"},
        .pyroscope_name = "memory", .pyroscope = {"alloc_samples", "alloc_size", "space", "bytes"}},
    [RECORDING_EVENT_LIVE] = {
        "live", UNIT_BYTES, .oldest_runtime = 7, // the first that gives a profiler weak handles
        .has_stacks = true, .has_snapshots = true,
        .shows_sites = true, .counted = "objects", .title = "Live heap",
        .pprof = {.count = "inuse_objects", .value = "inuse_space"},
        .pyroscope_name = "memory", .pyroscope = {"inuse_objects", "inuse_space", "space", "bytes"}},
    [RECORDING_EVENT_LOCK] = {
        "lock", UNIT_NANOSECONDS, .oldest_runtime = 6,
        .has_stacks = true, .has_waits = true, .has_holders = true,
        .shows_sites = true, .counted = "waits", .title = "Locks", .leaves = "Kind of wait",
        .pprof = {.count = "contentions", .value = "delay"},
        .pyroscope_name = "lock", .pyroscope = {"lock_count", "lock_time", "cpu", "nanoseconds"}},
    [RECORDING_EVENT_EXCEPTION] = {
        "exception", UNIT_COUNT, .oldest_runtime = 6,
        .has_stacks = true,
        .shows_sites = true, .counted = "exceptions", .title = "Exceptions",
        .pprof = {.value = "exceptions"},
        .pyroscope_name = "exception", .pyroscope = {NULL, "exception", "cpu", "nanoseconds"}},
    [RECORDING_EVENT_GC] = {"gc", UNIT_NANOSECONDS, .oldest_runtime = 6},
    [RECORDING_EVENT_JIT] = {"jit", UNIT_NANOSECONDS, .oldest_runtime = 6},
    [RECORDING_EVENT_REQUEST] = {
        "request", UNIT_NANOSECONDS, .oldest_runtime = 8,
        .implies = 1u << RECORDING_EVENT_CPU | 1u << RECORDING_EVENT_WALL |
                   1u << RECORDING_EVENT_ALLOC | 1u << RECORDING_EVENT_GC |
                   1u << RECORDING_EVENT_AWAIT,
        .has_stacks = true, .has_waits = true,
        .counted = "requests", .title = "Requests", .leaves = "Route", .busy = "requests",
        .pprof = {.count = "requests", .value = "elapsed"}},
    [RECORDING_EVENT_AWAIT] = {
        "await", UNIT_NANOSECONDS, .oldest_runtime = 8,
        .has_stacks = true, .has_waits = true,
        .shows_sites = true, .counted = "samples", .title = "Awaits", .leaves = "State",
        .busy = "tasks",
        .pprof = {.count = "samples", .value = "await"},
        .pyroscope_name = "await", .pyroscope = {NULL, "await", "cpu", "nanoseconds"}},
    [RECORDING_EVENT_HEAP] = {
        "heap", UNIT_BYTES, .oldest_runtime = 8,
        .has_stacks = true, .has_snapshots = true,
        .counted = "objects", .title = "Heap",
        .pprof = {.count = "inuse_objects", .value = "inuse_space"}},
    [RECORDING_EVENT_NATIVEMEM] = {
        "nativemem", UNIT_BYTES,
        .has_stacks = true, .has_snapshots = true,
        .shows_sites = true, .counted = "blocks", .title = "Native memory", .leaves = "Allocator",
        .pprof = {.count = "inuse_objects", .value = "inuse_space"}},
    [RECORDING_EVENT_COUNTERS] = {"counters", .unit = UNIT_COUNT},
};
// clang-format on

const char *recording_event_name(uint32_t event)
{
    return event < RECORDING_EVENT_COUNT ? recording_events[event].name : "";
}

uint32_t recording_events_with_stacks(void)
{
    uint32_t events = 0;
    RECORDING_FOR_EACH_EVENT (event)
        events |= (uint32_t)recording_events[event].has_stacks << event;
    return events;
}

recording_event_list recording_list_events(uint32_t events, const char *last_separator)
{
    recording_event_list list = {""};
    RECORDING_FOR_EACH_EVENT (event) {
        size_t length = strlen(list.text);
        const char *separator = events >> event == 1 ? last_separator : ", ";
        if (events >> event & 1)
            (void)snprintf(list.text + length, sizeof list.text - length, "%s%s",
                           length ? separator : "", recording_events[event].name);
    }
    return list;
}
