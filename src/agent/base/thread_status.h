// Reads a thread's signal mask, switches and seccomp state from /proc/TID/status.
#ifndef CAMEO_AGENT_BASE_THREAD_STATUS_H
#define CAMEO_AGENT_BASE_THREAD_STATUS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// A figure that the kernel does not give is 0.
typedef struct {
    uint64_t blocked;  ///< Bit N-1 for signal N.
    uint64_t switches; ///< Times that it has left a CPU.
    /// Signals and timers queued by all the processes of its user, and this process's limit on
    /// that.
    uint64_t queued, queue_limit;
    uint64_t seccomp_mode, seccomp_filters;
} thread_status;

/// False if the thread is gone, or no file can be opened.
bool thread_status_read(uint32_t tid, thread_status *status);

/// The same for the calling thread. Safe in a signal handler.
bool thread_status_read_own(thread_status *status);

/// Takes the file in parts of any size. Starts as zeroes.
typedef struct {
    thread_status status;
    char line[64]; // no wanted line is longer
    size_t length;
} thread_status_parser;

void thread_status_parse(thread_status_parser *parser, const char *text, size_t size);

#endif
