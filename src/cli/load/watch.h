// Watches the one program that this command started or attached to, and handles signals meanwhile.
#ifndef CAMEO_CLI_LOAD_WATCH_H
#define CAMEO_CLI_LOAD_WATCH_H

#include "cli/load/environment.h"
#include "cli/process/process.h"

#include <poll.h>

/// Starts `program` with our streams and signal settings, and our environment with `changes`.
/// Until it ends, signals sent to us alone go to it. Returns its id, or 0 with errno set.
int cli_watch_start(char *const *program, const cli_environment *changes);

/// Watches a process that is not ours; `process` must outlive the watch. A first Ctrl+C then only
/// sets a flag, and a second one ends this command.
void cli_watch_attach(const cli_process *process);

/// As poll, but also returns when the program ends or a signal comes.
void cli_watch_poll(struct pollfd *channels, size_t count, int timeout_ms);

bool cli_watch_was_interrupted(void);
bool cli_watch_has_ended(void);

/// Whether a signal that ends a process has come, even if it was passed on to the program.
bool cli_watch_was_signalled(void);

/// Whether the program that we started has ended, by SIGINT, SIGTERM or SIGHUP. Linux only.
bool cli_watch_ended_by_signal(void);

/// Waits for the program that we started, and says whether its user is no longer ours.
bool cli_watch_ends_as_another_user(void);

/// Ends the watch. Waits for a program that we started, and returns its exit status (128+N after
/// signal N); otherwise 0.
int cli_watch_finish(void);

#endif
