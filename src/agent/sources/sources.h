// Runs the sources that a recording asks for, as one.
#ifndef CAMEO_AGENT_SOURCES_SOURCES_H
#define CAMEO_AGENT_SOURCES_SOURCES_H

#include "agent/sources/source.h"

/// Ends with NULL, and changes only while the gate is closed.
extern const agent_source *sources_running[RECORDING_EVENT_COUNT];

/// Calls a member of agent_source in each running source that has it. Use it on the worker, or
/// inside the gate.
#define SOURCES_CALL(member, ...)                                                    \
    do {                                                                             \
        for (const agent_source *const *source = sources_running; *source; source++) \
            if ((*source)->member)                                                   \
                (*source)->member(__VA_ARGS__);                                      \
    } while (0)

// For the worker, or before there is one.

/// Adds what the wanted sources need to the masks and `sessions`.
bool sources_plan(const source_context *context, uint32_t *mask, uint32_t *high_mask,
                  session_needs *sessions, agent_error *error);
/// Call the sources' `stop` after it, even if it fails.
bool sources_start(const source_context *context, agent_error *error);
bool sources_have_poll(void);
/// A sample_handler, whose context is a source_context.
void sources_write(void *context, const recording_sample *sample, cameo_bytes data);

// The registry's thread_hooks.
void sources_thread_added(agent_thread *thread);
void sources_thread_removed(agent_thread *thread);

#endif
