// What an event source is. Each has a file of its own here, a line in sources.c, and a row in
// recording/events.c.
#ifndef CAMEO_AGENT_SOURCES_SOURCE_H
#define CAMEO_AGENT_SOURCES_SOURCE_H

#include "agent/eventpipe/sessions.h"
#include "agent/sampling/arena.h"
#include "agent/sampling/samples.h"
#include "agent/sources/options.h"

enum {
    SOURCE_POLL_MS = 10
};

/// Given to the calls that run on the worker, or before there is one. Only they may write.
typedef struct {
    cameo_scope *scope;
    recording_writer *writer;
    agent_options *options;
    unsigned runtime_major; ///< 10 for .NET 10.
    bool attached;
    bool has_gc_callbacks; ///< False only on runtimes before .NET 8.
} source_context;

/// Any member may be left out.
typedef struct {
    /// An event that this source also runs for. It then writes nothing of its own.
    recording_event also_serves;
    uint32_t mask, high_mask; ///< The profiler callbacks that it needs.
    session_needs sessions;
    size_t state_size;

    /// In Initialize. False if this process cannot give the event.
    bool (*check)(agent_error *error);
    /// Just before `start`: takes what the OS may refuse.
    bool (*acquire)(const source_context *context, agent_error *error);
    /// Writes the source's record, which is otherwise a plain one. `memory` is `state_size` zeroes
    /// in the arena; pass any per-thread part of it to threads_add_array. No callback comes before.
    void (*start)(const source_context *context, void *memory);
    /// Every 50 ms or sooner, after the samples submitted so far have been written.
    void (*tick)(const source_context *context);
    /// Every SOURCE_POLL_MS, for sources that have it.
    void (*poll)(const source_context *context);
    /// Around a move to the next segment, after which stack and string ids are invalid. What
    /// `end_segment` submits is still written to the old segment; `begin_segment` copies the
    /// stacks and strings that it still holds to the new one.
    void (*end_segment)(const source_context *context);
    void (*begin_segment)(const source_context *context);
    /// After the last callback, while the threads are still known: submits what is under way.
    void (*finish)(const source_context *context);
    /// After the last callback and the last `write`. The runtime may still be called.
    void (*stop)(const source_context *context);
    /// Takes each submitted sample of its event, with its data, in place of recording_write.
    void (*write)(const source_context *context, const recording_sample *sample, cameo_bytes data);

    // Callbacks come on the program's threads, many at once. They pass things on by samples.h.

    /// An event of Microsoft-Windows-DotNETRuntime, including those that others asked for.
    void (*on_runtime_event)(cameo_scope *s, const cameo_event *event);
    /// An event of ASP.NET Core's host. Its payload holds the request's path: keep none of it.
    void (*on_hosting_event)(cameo_scope *s, const cameo_event *event);
    /// RuntimeSuspendStarted, RuntimeResumeStarted and RuntimeResumeFinished, if
    /// CAMEO_MONITOR_SUSPENDS was asked for. The last may come after the next suspension's first.
    void (*on_suspending)(cameo_suspend_reason reason);
    void (*on_resuming)(void);
    void (*on_resumed)(void);
    /// GarbageCollectionStarted, with the oldest generation collected, for CAMEO_HIGH_BASIC_GC.
    void (*on_collection)(cameo_scope *s, unsigned generation);
    /// GarbageCollectionFinished, for the same.
    void (*on_collected)(cameo_scope *s);

    /// For every OS thread, one call at a time, and not always on that thread.
    void (*thread_added)(agent_thread *thread);
    void (*thread_removed)(agent_thread *thread);
} agent_source;

/// Writes a sentence that readers of the profile will see.
void source_note(const source_context *context, recording_event event, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
