// Asks the OS about this process's threads. Not for signal handlers.
#ifndef CAMEO_AGENT_BASE_THREAD_LIST_H
#define CAMEO_AGENT_BASE_THREAD_LIST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    THREADS_MAX = 16384 ///< The most that the agent samples at a time.
};

/// How many there are, at the cost of one system call; 0 if that is not known.
size_t thread_list_count(void);

/// Calls `visit` for each. While threads come and go, one may be missed.
void thread_list_visit(void (*visit)(uint32_t tid));

/// False, with `name` unchanged, if the thread is gone.
bool thread_list_name(uint32_t tid, char *name, size_t capacity);

typedef enum {
    THREAD_WAITING,
    THREAD_RUNNING, ///< Or ready to run.
    THREAD_UNKNOWN, ///< It is gone, or the OS hides it.
} thread_activity;

typedef struct {
    uintptr_t sp, pc;
    uintptr_t futex;  ///< The address that it waits on, or 0 in another system call.
    bool has_timeout; ///< Of the futex's wait.
} thread_position;

/// What a thread is doing and, if it is waiting, where it left user code. It is not disturbed.
thread_activity thread_list_position(uint32_t tid, thread_position *position);

#endif
