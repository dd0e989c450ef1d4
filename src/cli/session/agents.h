// The command's end of ipc/channel.h: gives each process that loads the agent a file to write to,
// passes its messages to the job, and prints its warnings and failures.
#ifndef CAMEO_CLI_SESSION_AGENTS_H
#define CAMEO_CLI_SESSION_AGENTS_H

#include "cli/load/profiler.h"
#include "cli/session/listener.h"

#include <poll.h>

enum {
    CLI_MAX_AGENTS = 512 ///< At one time.
};

/// A process whose agent has connected.
typedef struct cli_agent {
    size_t index; ///< How many connected before it. 0 is the main process.
    size_t slot;  ///< The lowest number that no other agent had when this one connected.
    int pid;
} cli_agent;

/// What differs between the commands that load an agent.
typedef struct cli_job {
    const char *library;         ///< As for cli_find_agent; NULL for "agent".
    const char *guid;            ///< Which of the agent's profilers.
    const char *activity;        ///< "recording", for a message; NULL for none.
    const char *const *settings; ///< "NAME=value", NULL-terminated.
    uint64_t duration_ns;        ///< 0 for no limit.
    /// If not 0, the longest wait for the attach, with an earlier agent's detach, and for the
    /// agent to stop. The duration then counts from the attach.
    uint32_t timeout_ms;
    cli_when_busy when_busy;
    void *context;

    /// Called once the target has been checked, before the agent is loaded. Explains a failure.
    bool (*prepare)(void *context);
    /// The descriptor is closed for you. Returns -1, having explained, to leave the process alone.
    int (*open_output)(void *context, const cli_agent *agent);
    /// Called once, when every agent has closed its file. The program may still be running.
    /// Returns false for a failure that it has explained.
    bool (*on_finished)(void *context);

    // The rest may be NULL.
    void (*on_started)(void *context, const cli_agent *agent);
    void (*on_progress)(void *context, const cli_agent *agent, const char *text);
    /// The file for an agent's next segment, which stays yours; or -1, and it will ask again.
    int (*next_output)(void *context, const cli_agent *agent);
    /// The agent has closed its files, or has timed out.
    void (*on_ended)(void *context, const cli_agent *agent);
    /// Called before anything is printed, to take a progress line off the terminal.
    void (*before_message)(void);
} cli_job;

typedef struct cli_agents {
    const cli_job *job;
    const cli_process *target; ///< NULL for a launch.
    cli_listener listener;
    struct pollfd waits[1 + CLI_MAX_AGENTS]; ///< The listener, then a channel for each agent.
    cli_agent agents[1 + CLI_MAX_AGENTS];
    size_t wait_count, accepted;
    uint64_t deadline_ns; ///< For the duration, and later for stopping; 0 for none.
    bool stopping, failed, has_started;
} cli_agents;

/// Opens the listener. Explains a failure, after which the other calls are still safe.
bool cli_agents_listen(cli_agents *all, const cli_job *job, const cli_process *target);
void cli_agents_close_listener(cli_agents *all);

/// Handles what a poll of `waits` found.
void cli_agents_serve(cli_agents *all);

/// Asks each agent to stop, accepts no more, and sets the deadline. May be called again.
void cli_agents_stop(cli_agents *all);

/// Disconnects the agents that are left, with an error for each. True if there were none.
bool cli_agents_close(cli_agents *all);

#endif
