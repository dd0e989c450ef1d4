// What the `lock` source keeps for each thread. All starts as zeroes.
#ifndef CAMEO_AGENT_SOURCES_THREAD_WAIT_H
#define CAMEO_AGENT_SOURCES_THREAD_WAIT_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t cpu_time, since; // it has not run from `since` on
    bool is_examined;
} thread_idle;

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

#endif
