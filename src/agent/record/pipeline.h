// The path of a recording's samples: from the sources, through the queue, to the file. Starts and
// stops its parts in a safe order. Call these from one thread at a time, with `context.scope` set
// to that thread's scope.
#ifndef CAMEO_AGENT_RECORD_PIPELINE_H
#define CAMEO_AGENT_RECORD_PIPELINE_H

#include "agent/sources/source.h"

/// Starts as zeroes, and must not move.
typedef struct {
    agent_options options;
    source_context context;
    session_needs sessions;
    char runtime_version[64];
    uint64_t cpu_time_at_start;
    bool has_code_map, has_sessions, has_sources, is_sampling, is_gate_empty;
} pipeline;

/// Reads the options, checks that the runtime can give what they ask for, and sets its event mask.
/// For Initialize.
bool pipeline_plan(cameo_scope *s, pipeline *p, const agent_settings *settings, agent_error *error);

/// Begins to record into the empty file `output`. After an attach, wait until that is complete.
/// Follow it with pipeline_stop, even if it fails.
bool pipeline_start(pipeline *p, int output, agent_error *error);

/// Writes the samples queued since the last call, and finds new threads and libraries.
void pipeline_tick(pipeline *p);

/// Hands all that is written to the OS. Returns the errno of a write that failed, or 0.
int pipeline_flush(pipeline *p);

/// Completes the file, and goes on in the empty file `output`, with no sample lost in between.
/// Returns as pipeline_flush does.
int pipeline_next_segment(pipeline *p, int output);

/// Completes the file. Returns as pipeline_flush does.
int pipeline_stop(pipeline *p, bool runtime_is_ending);

/// After pipeline_stop: frees all. The sessions may still be ending on a helper thread, and the
/// caller must make no more runtime calls.
void pipeline_release(pipeline *p, bool runtime_is_ending);

#endif
