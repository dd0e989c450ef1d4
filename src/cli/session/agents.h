// The command's end of ipc/channel.h, for `trace` and `record`: runs a session, gives each
// process that loads the agent a file to write to, and prints the agents' warnings and failures.
#ifndef CAMEO_CLI_SESSION_AGENTS_H
#define CAMEO_CLI_SESSION_AGENTS_H

#include "cli/session/session.h"

typedef struct cli_agents_job {
    const char *guid;
    const char *activity;        ///< "recording", for a message.
    const char *const *settings; ///< "NAME=value", NULL-terminated.
    uint64_t duration_ns;        ///< 0 for no limit.
    void *context;

    /// Opens the output for the `index`th process to call, of which 0 is the main one. The
    /// descriptor is closed for you. Returns -1, having explained, to leave the process alone.
    int (*open_output)(void *context, size_t index, int pid);

    // The rest may be NULL.
    void (*on_started)(void *context, size_t index);
    void (*on_progress)(void *context, size_t index, const char *text);
    /// The file for an agent's next piece, which stays yours; or -1, and it will ask again.
    int (*next_output)(void *context, size_t index);
    /// The agent has let go of its files, or has been given up on.
    void (*on_ended)(void *context, size_t index);
    /// Called before anything is printed, to take a progress line off the terminal.
    void (*before_message)(void *context);
    /// Called once, when every agent has let go of its file. The program may still be running.
    /// Returns false for a failure that it has explained.
    bool (*on_finished)(void *context);
} cli_agents_job;

/// Runs `job` in an open session, and closes the session. Returns the status to exit with: the
/// program's, or a failure if that is zero and an agent failed.
int cli_agents_run(cli_session *session, const cli_agents_job *job);

#endif
