// How the agent of `cameo stacks` tells the command what it found. It writes a recording, for the
// names and lines of the stacks, whose samples carry the rest as labels. That file is never kept.
#ifndef CAMEO_IPC_STACKS_FACTS_H
#define CAMEO_IPC_STACKS_FACTS_H

#include <stdbool.h>
#include <string.h>

// Numbers are in decimal. A label that is said to be set has the value 1, or is absent.

// A `cpu` sample is a thread, with any route. The last one of a thread replaces those before it.
#define STACKS_STATE "state"             // STACKS_RUNNING or STACKS_WAITING
#define STACKS_COOPERATIVE "cooperative" // set if a suspension has to wait for it
#define STACKS_WAIT "wait"               // the name of a stacks_wait_kind
#define STACKS_TYPE "type"               // of what it waits for; for a task, of its context
#define STACKS_LOCK "lock"               // a number that tells objects of one kind of wait apart
#define STACKS_TIMEOUT "timeout"         // set if the wait has one
#define STACKS_HOLDER "holder"           // a thread's id
#define STACKS_EXITED "exited"           // set if the holder has
#define STACKS_READERS "readers"         // how many hold a ReaderWriterLockSlim
#define STACKS_AWAITED_BY "awaited_by" // the STACKS_LOCK of a wait for a task that it runs; repeats

#define STACKS_RUNNING "running"
#define STACKS_WAITING "waiting"

// An `await` sample is `count` equal chains, with any route, a STACKS_TYPE for what they await, and
// a STACKS_STATE.
#define STACKS_SUSPENDED "suspended"
#define STACKS_QUEUED "queued"

// A `lock` sample of a thread confirms it: no confirmed thread ran while the last samples of all of
// them were taken. Those of thread 0 describe the process.
#define STACKS_ALL_THREADS "all_threads" // set once every thread has had its turn
#define STACKS_PAUSED "paused"           // set if a suspension lasted throughout
#define STACKS_POOL_THREADS "pool_threads"
#define STACKS_POOL_QUEUED "pool_queued"
#define STACKS_POOL_BACKLOG \
    "pool_backlog"                 // set if the queue was never empty, for a tenth of a second
#define STACKS_SEARCHED "searched" // how many hundredths of the heap, for async methods
#define STACKS_MOVED "moved"       // set if a collection ran meanwhile

typedef enum {
    STACKS_WAIT_NONE, // it is running, or waits in native code or for the runtime
    STACKS_WAIT_MONITOR,
    STACKS_WAIT_LOCK,
    STACKS_WAIT_READ_LOCK,
    STACKS_WAIT_WRITE_LOCK,
    STACKS_WAIT_STATIC_CONSTRUCTOR,
    STACKS_WAIT_MUTEX, // the last that is a lock
    STACKS_WAIT_JOIN,
    STACKS_WAIT_TASK,
    STACKS_WAIT_PULSE,
    STACKS_WAIT_SEMAPHORE,
    STACKS_WAIT_EVENT,
    STACKS_WAIT_HANDLE,
    STACKS_WAIT_HANDLES,
    STACKS_WAIT_SLEEP,
    STACKS_WAIT_KIND_COUNT
} stacks_wait_kind;

static inline const char *stacks_wait_name(stacks_wait_kind kind)
{
    static const char *const names[STACKS_WAIT_KIND_COUNT] = {
        "",       "monitor", "lock", "read_lock", "write_lock", "static_constructor",
        "mutex",  "join",    "task", "pulse",     "semaphore",  "event",
        "handle", "handles", "sleep"};
    return names[kind];
}

/// Whether a thread has the name of one of cameo's own, of any of its libraries.
static inline bool stacks_is_agent_thread(const char *name)
{
    return strncmp(name, "cameo", 5) == 0 && (name[5] == '\0' || name[5] == ' ');
}

#endif
