// The events that cameo records, and one table of how each is measured and shown. The agent, the
// reports, the exports, the page and the help all read it.
#ifndef CAMEO_RECORDING_EVENTS_H
#define CAMEO_RECORDING_EVENTS_H

#include "util/unit.h"

#include <stdbool.h>
#include <stdint.h>

/// Recordings hold these numbers, so a new event goes last.
typedef enum {
    RECORDING_EVENT_NONE, // the recording as a whole
    RECORDING_EVENT_CPU,
    RECORDING_EVENT_WALL,
    RECORDING_EVENT_ALLOC,
    RECORDING_EVENT_LIVE,
    RECORDING_EVENT_LOCK,
    RECORDING_EVENT_EXCEPTION,
    RECORDING_EVENT_GC,
    RECORDING_EVENT_JIT,
    RECORDING_EVENT_REQUEST,
    RECORDING_EVENT_AWAIT,
    RECORDING_EVENT_HEAP,
    RECORDING_EVENT_NATIVEMEM,
    RECORDING_EVENT_COUNTERS,
    RECORDING_EVENT_COUNT
} recording_event;

#define RECORDING_FOR_EACH_EVENT(event) \
    for (recording_event event = RECORDING_EVENT_CPU; (event) < RECORDING_EVENT_COUNT; (event)++)

/// A set of events has a bit for each.
#define RECORDING_ALL_EVENTS ((1u << RECORDING_EVENT_COUNT) - (1u << RECORDING_EVENT_CPU))
/// Those that `cameo record` can be asked for.
#define RECORDING_RECORDABLE_EVENTS (RECORDING_ALL_EVENTS & ~(1u << RECORDING_EVENT_HEAP))

/// The names of the sample types in a pprof profile.
typedef struct {
    const char *count; // NULL to leave the samples' counts out
    const char *value;
    const char *period, *period_unit; // NULL for those of the value
} recording_pprof_types;

typedef struct {
    const char *name;
    value_unit unit;         // of a sample's value
    unsigned oldest_runtime; // the first .NET that can give it, or 0 for any
    uint32_t implies; // the events that are recorded with it, where the process can give them

    bool has_stacks;    // otherwise it has spans of time
    bool is_periodic;   // sampled by a clock, not by what the program does
    bool has_waits;     // a sample stands for all the time before it, however long
    bool has_states;    // a sample is running or waiting
    bool has_holders;   // a sample may name the thread that it waited for
    bool has_snapshots; // its samples are a level at one time, and do not add up over time

    bool shows_sites;    // text reports list the program's own methods behind the leaves
    const char *counted; // what a sample's count counts: a plural that ends in s
    const char *title;   // on the page
    const char *leaves;  // on the page: what a leaf is, if not a type
    const char *busy;    // on the page: what a second of value in each second is, if not threads
    recording_pprof_types pprof;
    const char *pyroscope_name; // NULL if the server has no profile for it
    recording_pprof_types pyroscope;
} recording_event_info;

extern const recording_event_info recording_events[RECORDING_EVENT_COUNT];

/// "" for an event that this version does not know.
const char *recording_event_name(uint32_t event);

uint32_t recording_events_with_stacks(void);

typedef struct {
    char text[256];
} recording_event_list;

/// The names of a set of events, joined by commas but for `last_separator`, such as " or ".
recording_event_list recording_list_events(uint32_t events, const char *last_separator);

#endif
