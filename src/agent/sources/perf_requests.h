// Asks the command to open perf clocks from outside the process, for threads whose clocks a seccomp
// filter keeps the agent from opening. For the worker.
#ifndef CAMEO_AGENT_SOURCES_PERF_REQUESTS_H
#define CAMEO_AGENT_SOURCES_PERF_REQUESTS_H

#include "agent/sampling/threads.h"

enum {
    PERF_REQUESTS_MAX = 16 ///< In one tick.
};

typedef struct {
    uint32_t tid;
    int signal, fd;
} perf_request;

/// Starts as zeroes.
typedef struct {
    perf_request items[PERF_REQUESTS_MAX];
    size_t count;
    uint64_t retry_time; ///< After a refusal, none is sent before this.
} perf_requests;

/// Queues a request, unless the queue is full.
void perf_requests_add(perf_requests *requests, uint32_t tid, int signal);

/// Empties the queue, and gives each clock that arrives to its thread. Not under the registry's
/// lock: new threads would wait for the command.
void perf_requests_send(perf_requests *requests, int64_t period);

#endif
