// Blocks signals, enters the gate, and walks the thread's stack from one of a pool of the agent's.
#include "agent/nativemem/capture.h"

#include "agent/base/gate.h"
#include "agent/base/os.h"
#include "agent/base/worker.h"
#include "agent/nativemem/blocks.h"
#include "agent/nativemem/mapping_log.h"
#include "agent/nativemem/other_stack.h"
#include "agent/sampling/arena.h"
#include "agent/sampling/samples.h"
#include "agent/unwind/code_index.h"
#include "agent/unwind/cpu.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    STACKS = 64,
    STACK_SIZE = 32 * 1024,
    WAIT_SHARE = 200, // threads together wait for at most this part of the time
};

#define MAX_WAIT (50 * OS_MILLISECOND)
#define MAX_WAIT_ALLOWANCE ((int64_t)(4 * MAX_WAIT))

typedef struct {
    _Alignas(64) char stack[STACK_SIZE];
    _Alignas(16) cpu_state registers;
    allocation *made;
    uint64_t bytes;
} workspace;

static workspace *_Atomic workspaces;
static _Atomic uint64_t taken; // a bit for each
static _Atomic long process_id;
static _Atomic uint32_t worker_id, ticks;
static _Atomic int64_t wait_allowance;

bool capture_start(void)
{
    process_id = syscall(SYS_getpid);
    worker_id = 0;
    wait_allowance = MAX_WAIT_ALLOWANCE;
    workspaces = arena_alloc(STACKS * sizeof(workspace));
    return workspaces != NULL;
}

void capture_tick(uint64_t elapsed_ns)
{
    worker_id = os_thread_id();
    ticks++;
    if (wait_allowance < MAX_WAIT_ALLOWANCE)
        wait_allowance += (int64_t)(elapsed_ns / WAIT_SHARE);
}

void capture_stop(void)
{
    workspaces = NULL;
}

void capture_wake_worker(void)
{
    int saved_errno = errno, cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    if (gate_enter()) {
        worker_wake();
        gate_leave();
    }
    pthread_setcancelstate(cancel_state, NULL);
    errno = saved_errno;
}

static bool is_known(uintptr_t address)
{
    unsigned ticket = code_index_enter();
    bool is_found = code_index_find(address) != NULL;
    code_index_leave(ticket);
    return is_found;
}

// A library's constructors and first calls come before the worker has read its unwind tables, and
// may allocate all that it ever will. The wait is short, since the worker may need a lock of ours.
static bool wait_for_library(uintptr_t address)
{
    if (wait_allowance <= 0)
        return false;
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    uint64_t start = os_monotonic_time(), waited = 0;
    for (uint32_t first = ticks; !is_known(address) && ticks - first < 2 && waited < MAX_WAIT;
         waited = os_monotonic_time() - start) {
        worker_wake();
        os_sleep(OS_POLL_PERIOD);
    }
    wait_allowance -= (int64_t)waited;
    pthread_setcancelstate(cancel_state, NULL);
    return is_known(address);
}

// Rounded at random, so that it is right on average.
static uint64_t count_of(const allocation *made, uint64_t bytes)
{
    return (bytes + hash_mix(made->id) % made->size) / made->size;
}

static void submit(void *argument)
{
    workspace *w = argument;
    allocation *made = w->made;
    bool is_block = made->kind == ALLOCATION_BLOCK;
    made->id = is_block ? blocks_add(made->start)
                        : mapping_log_add(made->start, made->start + made->size, true);
    if (!made->id) {
        samples_count_loss(RECORDING_EVENT_NATIVEMEM, LOSS_NO_ROOM, 1);
        return;
    }
    if (!is_block && mapping_log_is_filling(made->id))
        capture_wake_worker();
    agent_sample sample = {.record = {.event = RECORDING_EVENT_NATIVEMEM,
                                      .value = w->bytes,
                                      .count = count_of(made, w->bytes)},
                           .data = {(const uint8_t *)made, sizeof *made}};
    if (samples_submit_from(&sample, (unwind_origin){&w->registers, made->caller_sp},
                            wait_for_library))
        return;
    if (is_block)
        blocks_remove(made->id);
    made->id = 0;
}

static void submit_from_pool(workspace *pool, allocation *made, uint64_t bytes)
{
    for (unsigned i = 0; i < STACKS; i++) {
        uint64_t bit = UINT64_C(1) << i;
        if (atomic_fetch_or(&taken, bit) & bit)
            continue;
        workspace *w = &pool[i];
        w->made = made;
        w->bytes = bytes;
        cpu_capture(&w->registers);
        other_stack_call(w, submit, w->stack + STACK_SIZE);
        atomic_fetch_and(&taken, ~bit);
        return;
    }
    samples_count_loss(RECORDING_EVENT_NATIVEMEM, LOSS_NO_ROOM, 1);
}

// A handler of the program's might never return, and so leave the gate occupied. libc's own call
// would not block the sampling signals.
void capture_allocation(allocation *made, uint64_t bytes)
{
    int saved_errno = errno;
    uint64_t blocked = ~(UINT64_C(1) << (SIGSEGV - 1) | UINT64_C(1) << (SIGBUS - 1)), before;
    if (workspaces && syscall(SYS_getpid) == process_id && os_thread_id() != worker_id &&
        syscall(SYS_rt_sigprocmask, SIG_BLOCK, &blocked, &before, sizeof blocked) == 0) {
        if (gate_enter()) {
            workspace *pool = workspaces;
            if (pool)
                submit_from_pool(pool, made, bytes);
            gate_leave();
        }
        syscall(SYS_rt_sigprocmask, SIG_SETMASK, &before, NULL, sizeof before);
    }
    errno = saved_errno;
}
