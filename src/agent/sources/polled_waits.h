// Finds, by polling threads from the worker, the waits that `lock` gets no event for: those that
// began before an attach, those on handles before .NET 9, and those during ProcessExit.
#ifndef CAMEO_AGENT_SOURCES_POLLED_WAITS_H
#define CAMEO_AGENT_SOURCES_POLLED_WAITS_H

#include "agent/sources/source.h"

typedef struct {
    uint64_t cpu_time, since; // it has not run from `since` on
    bool is_examined;
} thread_idle;

/// What `lock` keeps for each thread. Starts as zeroes.
typedef struct {
    _Atomic uint64_t since;  // 0 unless it is waiting; the worker moves it on
    _Atomic uint32_t holder; // the worker may read a wait as the thread begins another
    _Atomic uint8_t kind;
    atomic_bool is_counted;
    atomic_bool may_miss_end; // no event may come for it
    uintptr_t lock_depth;     // of the last wait for a lock that has not been taken since
    bool is_name_checked, is_service_thread;
    thread_idle idle; // the worker's
} thread_wait;

bool polled_waits_start(const source_context *context, agent_error *error);

thread_wait *thread_wait_of(const agent_thread *thread);

/// Polls `threads`, which are all that there are, and updates the waits that it knows of.
void polled_waits_poll(const source_context *context, agent_thread *const *threads, size_t count);

/// Writes each wait as far as the last poll.
void polled_waits_write(const source_context *context);

void polled_waits_begin_segment(const source_context *context);

#endif
