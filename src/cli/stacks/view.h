// What `cameo stacks` shows: the threads and async chains of one moment, and what is wrong with
// them. Its text is that of report/model/profile.h, safe to show and never NULL.
#ifndef CAMEO_CLI_STACKS_VIEW_H
#define CAMEO_CLI_STACKS_VIEW_H

#include "ipc/stacks_facts.h"
#include "report/model/profile.h"

typedef struct {
    uint32_t id;
    const char *name, *state, *route;
    const char *kernel; ///< Where /proc says that it waits, if the agent did not see it.
    uint32_t stack;     ///< The logical one, or 0.
    uint32_t own_stack; ///< The physical one.
    bool is_cooperative, is_confirmed;

    stacks_wait_kind wait;
    const char *type;
    uint64_t lock;
    uint32_t readers;
    bool has_timeout, holder_has_exited;
    uint32_t *holders; ///< Indexes of the threads that it waits for. Only a task has several.
    size_t holder_count;

    // From analysis.h.
    uint32_t site; ///< The stack that ends with its newest frame of the program's own, or 0.
    uint32_t waiter_count, group;
    bool has_lost_holder; ///< By the time that its holder was read, that waited for the lock too.
    bool is_in_deadlock, waits_for_deadlock; ///< The second also if it is in one.
    bool is_busy_worker, is_blocked_worker, blocks_pause, is_idle;
} stacks_thread;

/// Indexes of threads.
typedef struct {
    uint32_t *items;
    size_t count;
} stacks_list;

typedef struct {
    stacks_list threads; ///< Each waits for the next, and the last for the first.
    size_t behind;       ///< How many others wait for those.
    bool has_timeout;
} stacks_deadlock;

/// Equal chains of suspended async methods.
typedef struct {
    uint32_t stack, site;
    const char *state, *route, *type;
    uint64_t count;
    bool is_idle;
} stacks_chain;

typedef enum {
    STACKS_COUNTS_ABSENT,
    STACKS_COUNTS_INCOMPLETE,
    STACKS_COUNTS_ESTIMATED,
    STACKS_COUNTS_EXACT,
} stacks_counts;

typedef struct {
    profile *p; ///< Holds the stacks, the notes and the text.
    int pid;
    const char *failure; ///< Why some or all threads are only as /proc shows them; or NULL.
    bool has_all_threads, is_paused;
    stacks_thread *threads;
    size_t thread_count;

    struct {
        bool is_known, has_backlog, is_starved;
        uint64_t threads, queued;
        size_t busy, blocked;
    } pool;

    stacks_chain *chains; ///< The most first, and idle ones last.
    size_t chain_count;
    stacks_counts counts;
    unsigned searched_percent;

    stacks_deadlock *deadlocks;
    size_t deadlock_count;
    stacks_list *groups; ///< Of threads with equal stacks and waits, in the order to show them.
    size_t group_count;
} stacks_view;

/// Reads what the agent wrote, as ipc/stacks_facts.h says. It may be cut short, or be anything.
stacks_view stacks_view_read(byte_range recording, int pid);

void stacks_view_free(stacks_view *v);

static inline bool stacks_is_running(const stacks_thread *t)
{
    return t->state[0] == STACKS_RUNNING[0];
}

static inline bool stacks_waits_for_lock(const stacks_thread *t)
{
    return t->wait >= STACKS_WAIT_MONITOR && t->wait <= STACKS_WAIT_MUTEX;
}

static inline const profile_frame *stacks_frame(const stacks_view *v, uint32_t stack)
{
    return &v->p->frames[v->p->stacks[stack].frame];
}

static inline const profile_function *stacks_function(const stacks_view *v, uint32_t stack)
{
    return &v->p->functions[profile_leaf(v->p, stack)];
}

#endif
