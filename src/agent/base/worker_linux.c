// Starts the agent's threads with the program's signals blocked, and wakes the worker by an
// eventfd.
#include "agent/base/worker.h"

#include "agent/base/descriptor.h"
#include "agent/base/os.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <unistd.h>

// Stated, because musl's default is too small for the runtime's code that names a method.
enum {
    STACK_SIZE = 2 * 1024 * 1024
};

#define BLOCKED_TIMEOUT (2 * OS_SECOND)

static void (*current_job)(void);
static atomic_bool is_running;
static atomic_int wake_fd = -1;
static pid_t owner;
static _Atomic uint32_t thread_id;

void worker_rename(const char *name)
{
    prctl(PR_SET_NAME, name);
}

static void *run(void *unused)
{
    pthread_detach(pthread_self());
    thread_id = os_thread_id();
    worker_rename("cameo");
    current_job();
    atomic_store(&is_running, false);
    return unused;
}

static void close_wake_fd(void)
{
    descriptor_close(atomic_exchange(&wake_fd, -1));
}

static int spawn(pthread_t *thread, void *(*start)(void *), void *argument)
{
    pthread_attr_t attributes;
    int error = pthread_attr_init(&attributes);
    if (error)
        return error;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);

    // With SIGXFSZ blocked too, a file that grows past `ulimit -f` ends only the recording.
    sigset_t blocked, old;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_BLOCK, &blocked, &old);
    error = pthread_create(thread, &attributes, start, argument);
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    pthread_attr_destroy(&attributes);
    return error;
}

int worker_start(void (*job)(void))
{
    if (atomic_exchange(&is_running, true))
        return EBUSY;
    current_job = job;
    owner = getpid();
    close_wake_fd();
    wake_fd = descriptor_mark(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
    pthread_t thread;
    int error = wake_fd < 0 ? errno : spawn(&thread, run, NULL);
    if (error) {
        close_wake_fd();
        atomic_store(&is_running, false);
    }
    return error;
}

bool worker_spawn_helper(void *(*task)(void *), void *argument)
{
    pthread_t thread;
    return spawn(&thread, task, argument) == 0 && pthread_detach(thread) == 0;
}

int worker_wake_fd(void)
{
    int fd = wake_fd;
    return descriptor_is_ours(fd) ? fd : -1;
}

void worker_wake(void)
{
    if (getpid() == owner) // the child of a fork shares the eventfd, and shuts down by itself
        eventfd_write(worker_wake_fd(), 1);
}

void worker_clear_wake(void)
{
    eventfd_t unused;
    eventfd_read(worker_wake_fd(), &unused);
}

bool worker_join(uint64_t timeout_ns)
{
    uint64_t start = os_monotonic_time(), last_run = start, cpu_time = 0;
    while (atomic_load(&is_running) && getpid() == owner) {
        uint64_t now = os_monotonic_time(), cpu_time_now = os_thread_cpu_time(thread_id);
        if (cpu_time_now != cpu_time)
            last_run = now;
        cpu_time = cpu_time_now;
        if (now - start >= timeout_ns || now - last_run >= BLOCKED_TIMEOUT)
            return false;
        os_sleep(OS_POLL_PERIOD);
    }
    close_wake_fd();
    return true;
}
