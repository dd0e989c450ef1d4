// What the sources other than `cpu` keep for each thread. All starts as zeroes.
#ifndef CAMEO_AGENT_SOURCES_THREAD_WAIT_H
#define CAMEO_AGENT_SOURCES_THREAD_WAIT_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    THREAD_MAX_COMPILATIONS = 3 // one inside another
};

typedef struct wall_account {
    // Under wall's lock.
    struct wall_account *next, *previous;
    uint64_t looked, moved; // when it was last looked at, and last seen to have run
    uint64_t cpu_time;      // when `waiting_stack` was taken
    uint64_t waited;        // there, and not yet written
    uint32_t waiting_stack; // 0 unless it was waiting at the last look
    uint32_t waiting_labels;
    bool is_in_line;

    _Atomic uint32_t running_stack; // its latest
    _Atomic uint64_t ran;           // and has no stack yet
} wall_account;

typedef struct {
    uint64_t cpu_time, since; // it has not run from `since` on
    bool is_examined;
} stillness;

typedef struct {
    _Atomic uint64_t since;  // 0 unless it is waiting; the worker moves it on
    _Atomic uint32_t holder; // the worker may read a wait as the thread begins another
    _Atomic uint8_t kind;
    atomic_bool is_counted;
    atomic_bool is_in_doubt; // its end may go unannounced
    uintptr_t lock_depth;    // of the last wait for a lock that has not been taken since
    bool is_known, is_housekeeper;
    stillness still; // the worker's
} lock_wait;

typedef struct {
    uint64_t time;
    uint32_t reason;
} pause_request;

typedef struct {
    uintptr_t function;
    uint64_t start;
} compilation;

#endif
