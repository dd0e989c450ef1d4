// The life of a profiler of the agent in a process, the same for `record` and `trace`: it is loaded
// at start-up or by an attach, runs on the worker thread, stops, and then detaches, unless the
// runtime shuts down first. The kit allows one profiler at a time.
#ifndef CAMEO_AGENT_HOST_LIFECYCLE_H
#define CAMEO_AGENT_HOST_LIFECYCLE_H

#include "agent/host/control.h"

#include <cameo.h>

/// What is particular to a profiler, in the order of the calls. `start`, `must_stay` and `unload`
/// may be NULL.
typedef struct {
    bool needs_command;        ///< Without one, the profiler declines to load.
    uint64_t shutdown_timeout; ///< The longest that the worker may delay the program's exit.

    /// In Initialize, before the worker exists.
    bool (*prepare)(cameo_scope *s, const agent_settings *settings, agent_error *error);
    /// At start-up, in Initialize, so that none of the program is missed. After an attach, on the
    /// worker, once the attach is complete.
    bool (*start)(cameo_scope *s, agent_error *error);
    /// On the worker: does the periodic work, and returns when lifecycle_wait says so, or sooner.
    void (*run)(cameo_scope *s);
    /// Follows `prepare`, whatever failed or was skipped. Its thread makes no runtime call after.
    void (*stop)(cameo_scope *s);
    /// After `stop`: whether a callback is still needed, so that the detach must wait.
    bool (*must_stay)(void);
    /// When no callback can be running any more. Not called at shutdown.
    void (*unload)(void);
} lifecycle_steps;

/// The channel to the command, and the output. For the steps.
agent_control *lifecycle_control(void);

/// For the worker: sleeps until the time-out, and not at all between worker_wake and
/// worker_clear_wake. True when it is time to stop.
bool lifecycle_wait(int timeout_ms);

/// Makes lifecycle_wait return true. Safe in a signal handler.
void lifecycle_request_stop(void);

/// Whether the runtime has called Shutdown. It has then ended its EventPipe sessions itself.
bool lifecycle_is_shutting_down(void);

// The runtime's callbacks.

/// Reports a failure to the command, or on standard error.
cameo_hr lifecycle_initialize(cameo_scope *s, const lifecycle_steps *steps,
                              const agent_settings *settings);
cameo_hr lifecycle_attach_complete(cameo_scope *s);
cameo_hr lifecycle_detach_succeeded(cameo_scope *s);
cameo_hr lifecycle_shutdown(cameo_scope *s);
cameo_hr lifecycle_load_as_notification_only(cameo_scope *s, bool *notification_only);
void lifecycle_discard_log(const char *line);

/// The members of a cameo_profiler that are the same in each.
#define LIFECYCLE_CALLBACKS                                           \
    .log = lifecycle_discard_log,                                     \
    .load_as_notification_only = lifecycle_load_as_notification_only, \
    .profiler_detach_succeeded = lifecycle_detach_succeeded, .shutdown = lifecycle_shutdown

#endif
