// How a profiler in the agent learns its settings, gets its output, and learns from the command
// that it should stop. Calls libc and ipc/channel.h.
//
// Settings are named like environment variables, and at start-up that is what they are. After an
// attach they come from the client data alone, as `NAME=value` strings, each ended by a NUL.
#ifndef CAMEO_AGENT_HOST_CONTROL_H
#define CAMEO_AGENT_HOST_CONTROL_H

#include "ipc/channel.h"

#include <stddef.h>
#include <stdint.h>

/// For CHANNEL_FAILED: a cause; then, after a line break, its fix.
typedef struct {
    char text[512];
} agent_error;

/// Sets `error` and returns false.
bool agent_fail(agent_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

typedef struct {
    bool attached;
    const char *data; ///< The client data, if `attached`.
    size_t size;
} agent_settings;

/// The value of a setting, or NULL if it is absent or empty. It lives as long as its source does.
const char *agent_setting(const agent_settings *settings, const char *name);

typedef struct {
    int channel;     ///< -1 if no command is listening.
    int output;      ///< The file that the command opened, or -1.
    int next_output; ///< A further file from the command, for the next segment; or -1.
    bool attached;
    bool must_stop;
} agent_control;

typedef enum {
    AGENT_CONTROL_NO_COMMAND, // there is no command: the profiler opens its own output
    AGENT_CONTROL_ACCEPTED,   // `output` is open
    AGENT_CONTROL_DECLINED,   // the command skips this process, is gone, or is another user's
} agent_control_answer;

/// Connects to the command named by CAMEO_CHANNEL, and waits up to ten seconds for its answer.
agent_control_answer agent_control_open(agent_control *control, const agent_settings *settings);

/// Sends a message. With no command, a warning or a failure goes to standard error instead.
void agent_control_send(const agent_control *control, channel_kind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/// Waits up to `timeout_ms`, or until the descriptor `wake` (or -1) can be read. True when it is
/// time to stop: the command asked, or it attached and has gone. A program that the command
/// started goes on being recorded without it. For one thread at a time.
bool agent_control_wait(agent_control *control, int wake, int timeout_ms);

/// Asks the command to open and enable a perf clock, as perf_clock_open would, and waits briefly.
/// Returns its descriptor, or -1. For the thread that calls agent_control_wait.
int agent_control_request_clock(agent_control *control, uint32_t tid, int signal, int64_t period);

/// Closes the output, then disconnects.
void agent_control_close(agent_control *control);

#endif
