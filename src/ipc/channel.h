// The channel between the cameo command and an agent that it started or attached. Calls libc only.
//
// The command listens on a socket in a directory of its own, and gives its path to the agent as the
// setting CAMEO_CHANNEL. Each process that loads the agent connects, and the protocol is:
//
//     command: OUTPUT, with an open file  - or it closes, and the agent skips this process
//     agent:   STARTED, or FAILED and it closes the channel
//     agent:   PROGRESS and WARNING, any number; FAILED if it has to stop early
//     agent:   NEXT, repeatedly, if it records in segments and has no file for the next one
//     command: OUTPUT, with an empty file, which the agent writes once the one before is complete
//     agent:   CLOCK, with "TID SIGNAL PERIOD", if a seccomp filter keeps it from a perf clock
//     command: CLOCK, with the same text and, unless it is refused too, the clock
//     command: STOP, if it wants to end before the program does
//     agent:   closes the channel, once its output is complete
//
// The command opens the file, so it is in the caller's file system and belongs to the caller,
// whatever the program's user, directory and namespaces are.
#ifndef CAMEO_IPC_CHANNEL_H
#define CAMEO_IPC_CHANNEL_H

#include <stdbool.h>

typedef enum {
    CHANNEL_OUTPUT = 'o',
    CHANNEL_STOP = 's',
    CHANNEL_STARTED = 'S',
    CHANNEL_NEXT = 'N',
    CHANNEL_CLOCK = 'C',
    CHANNEL_PROGRESS = 'P', // the agent chooses the text's format
    CHANNEL_WARNING = 'W',  // a cause; then, after a line break, its fix if there is one
    CHANNEL_FAILED = 'F',   // the same
} channel_kind;

enum {
    CHANNEL_MAX_TEXT = 2047
};

typedef struct {
    channel_kind kind;
    int file; ///< A descriptor that the receiver must close, or -1.
    char text[CHANNEL_MAX_TEXT + 1];
} channel_message;

typedef enum {
    CHANNEL_RECEIVED,
    CHANNEL_TIMED_OUT, // nothing came in time
    CHANNEL_CLOSED,
} channel_result;

/// The process at the other end, as the kernel reports it. `pid` is 0 for a process outside our pid
/// namespace.
typedef struct {
    int pid;
    bool is_trusted; ///< It runs as our own user, or as the system's.
} channel_peer;

// Each of these three returns a descriptor that never blocks and is closed on exec, or -1 with
// errno. Wait for it with poll. `path` may be longer than a socket address.
int channel_listen(const char *path);
int channel_accept(int listener, channel_peer *peer);
int channel_connect(const char *path, channel_peer *peer);

/// Sends `text`, which may be NULL and is cut at CHANNEL_MAX_TEXT, and a copy of `file` unless that
/// is -1. Never blocks and raises no signal: false if the peer is gone or is not reading.
bool channel_send(int channel, channel_kind kind, const char *text, int file);

/// Waits up to `timeout_ms` for one message.
channel_result channel_receive(int channel, int timeout_ms, channel_message *message);

#endif
