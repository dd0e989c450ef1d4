// Runs the sources that a recording asks for, as one.
#ifndef CAMEO_AGENT_SOURCES_SOURCES_H
#define CAMEO_AGENT_SOURCES_SOURCES_H

#include "agent/sources/source.h"

// For the worker, or before there is one.
bool sources_plan(const source_context *context, source_needs *needs, agent_error *error);
/// Call sources_stop after it, even if it fails.
bool sources_start(const source_context *context, agent_error *error);
void sources_write(void *context, const recording_sample *sample, cameo_bytes data);
void sources_poll(const source_context *context);
void sources_tick(const source_context *context);
void sources_end_segment(const source_context *context);
void sources_begin_segment(const source_context *context);
void sources_finish(const source_context *context);
void sources_stop(const source_context *context);

// For any thread that is inside the gate.
void sources_on_runtime_event(cameo_scope *s, const cameo_event *event);
void sources_on_suspending(cameo_suspend_reason reason);
void sources_on_resuming(void);
void sources_thread_added(agent_thread *thread);
void sources_thread_removed(agent_thread *thread);

#endif
