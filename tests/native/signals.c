// Native code that manages signals and stacks itself, for tests/apps/Recorded.
#include <alloca.h>
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    MS = 1000000,
    PAINT = 0xA5,
    RUNTIME_HANDLER_SIZE = 6912,
    SMALL_STACK = 24 * 1024
};

static atomic_int caught;
static struct sigaction runtimes_action;

static int64_t thread_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * INT64_C(1000) * MS + now.tv_nsec;
}

__attribute__((noinline)) void signals_spin(int milliseconds)
{
    for (int64_t end = thread_time() + milliseconds * (int64_t)MS; thread_time() < end;)
        for (volatile int i = 0; i < 20000; i++)
            continue;
}

static void *run_thread(void *(*start)(void *), size_t stack_size, int cancel)
{
    pthread_attr_t attributes;
    pthread_t thread;
    void *result = NULL;
    pthread_attr_init(&attributes);
    if (stack_size)
        pthread_attr_setstacksize(&attributes, stack_size);
    if (pthread_create(&thread, &attributes, start, NULL) != 0)
        return NULL;
    if (cancel) {
        signals_spin(50);
        pthread_cancel(thread);
    }
    pthread_join(thread, &result);
    return result;
}

// Spins with `room` bytes of the stack left.
__attribute__((noinline)) static void spin_with_room(uintptr_t limit, size_t room, int milliseconds)
{
    volatile char *block = alloca((uintptr_t)__builtin_frame_address(0) - limit - room);
    block[0] = 0;
    signals_spin(milliseconds);
    block[0] = 1;
}

// Goes near the end of its stack in two steps. The second leaves no room for a signal's frame.
void signals_spin_near_limit(void)
{
    pthread_attr_t attributes;
    void *limit;
    size_t size;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &limit, &size);
    pthread_attr_destroy(&attributes);
    signals_spin(1); // binds clock_gettime
    spin_with_room((uintptr_t)limit, 16 * 1024, 250);
    spin_with_room((uintptr_t)limit, 600, 250);
}

static void *spin_near_limit(void *unused)
{
    signals_spin_near_limit();
    return unused;
}

void signals_run_small_thread(void)
{
    run_thread(spin_near_limit, SMALL_STACK + 8192, 0);
}

static void spin_in_fiber(void)
{
    signals_spin(250);
}

static int run_fiber(void)
{
    static _Alignas(16) unsigned char stack[SMALL_STACK];
    ucontext_t caller, fiber;
    memset(stack, PAINT, sizeof stack);
    getcontext(&fiber);
    fiber.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    fiber.uc_link = &caller;
    makecontext(&fiber, spin_in_fiber, 0);
    swapcontext(&caller, &fiber);
    int untouched = 0;
    while (stack[untouched] == PAINT)
        untouched++;
    return SMALL_STACK - untouched;
}

// The bytes of its stack that a second fiber is found to have used.
int signals_run_fibers(void)
{
    run_fiber();
    return run_fiber();
}

static void count(int number)
{
    (void)number;
    caught++;
}

// Every signal that has its default action, and that libc lets a program handle.
void signals_take_all(void)
{
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_DFL)
            sigaction(number, &(struct sigaction){.sa_handler = count}, NULL);
    }
}

// Blocks every signal, works, and then takes whatever is pending.
void signals_wait_for_any(void)
{
    sigset_t all, old;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &old);
    signals_spin(200);
    while (sigtimedwait(&all, NULL, &(struct timespec){0}) > 0)
        caught++;
    pthread_sigmask(SIG_SETMASK, &old, NULL);
}

static void *wait_for_any(void *unused)
{
    signals_spin(100);
    signals_wait_for_any();
    return unused;
}

void signals_wait_on_native_thread(void)
{
    run_thread(wait_for_any, 0, 0);
}

int signals_caught(void)
{
    return caught;
}

// A number that stands for the actions of the hardware faults, wherever the runtime is loaded.
int signals_hash_fault_actions(void)
{
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action;
        Dl_info library = {0};
        uint64_t mask;
        sigaction(numbers[i], NULL, &action);
        dladdr((void *)action.sa_sigaction, &library);
        memcpy(&mask, &action.sa_mask, sizeof mask);
        hash = hash * 31 + ((uintptr_t)action.sa_sigaction - (uintptr_t)library.dli_fbase);
        hash = (hash * 31 + mask) * 31 + (unsigned)action.sa_flags;
    }
    return (int)(hash % 1000000007);
}

// It leaves less room than a signal's frame, as the frames of a CPU with AVX-512 do by themselves.
static void pass_on(int number, siginfo_t *info, void *context)
{
    stack_t stack = ((ucontext_t *)context)->uc_stack;
    size_t room = (size_t)((char *)__builtin_frame_address(0) - (char *)stack.ss_sp);
    size_t kept = 4096 + RUNTIME_HANDLER_SIZE + 512; // with the guard page
    volatile char *filler = alloca(room > kept ? room - kept : 1);
    filler[0] = 0;
    runtimes_action.sa_sigaction(number, info, context);
    filler[0] = 1;
}

// As a crash reporter does.
void signals_chain_fault_handler(void)
{
    sigaction(SIGSEGV, NULL, &runtimes_action);
    struct sigaction action = runtimes_action;
    action.sa_sigaction = pass_on;
    sigaction(SIGSEGV, &action, NULL);
}

static void *wait_forever(void *unused)
{
    for (;;)
        pause();
    return unused;
}

// libc does both with the signals that it keeps for itself. Returns how many of them worked.
int signals_cancel_and_set_group(void)
{
    int worked = 0;
    for (int i = 0; i < 3; i++) {
        worked += run_thread(wait_forever, 0, 1) == PTHREAD_CANCELED;
        worked += setgid(getgid()) == 0;
        signals_spin(100);
    }
    return worked;
}

// Creates timers until the user's queue of signals is full, and returns their number.
int signals_fill_queue(void)
{
    int timers = 0, id;
    struct sigevent never = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGALRM};
    while (timers < 10000 && syscall(SYS_timer_create, CLOCK_MONOTONIC, &never, &id) == 0)
        timers++;
    return timers;
}
