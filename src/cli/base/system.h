// Clocks, random bytes and threads, from the operating system.
#ifndef CAMEO_CLI_BASE_SYSTEM_H
#define CAMEO_CLI_BASE_SYSTEM_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

#define CLI_SECOND UINT64_C(1000000000) ///< In nanoseconds.

/// Unpredictable bytes. Returns false after explaining.
bool cli_random(void *bytes, size_t size);

/// A clock that never goes back.
uint64_t cli_now_ns(void);

/// The time since 1970.
uint64_t cli_unix_time_ns(void);

void cli_sleep_ms(int ms);

/// The time left, rounded up, as poll takes it; 0 once the deadline has passed.
int cli_ms_until(uint64_t deadline_ns);

/// Starts a thread with every signal blocked. Returns false after explaining.
bool cli_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

/// The part of that which differs by system. Returns 0 or an errno value.
int cli_create_thread(pthread_t *thread, void *(*job)(void *), void *argument);

#endif
