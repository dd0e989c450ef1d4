// Stands, by --wrap, between a profiler and all that can run out: memory, threads, descriptors and
// timers. Refuses the first request that comes from a call site not yet in the file that
// FAULT_INJECTION_FILE names. tests/runtime/soak/fault_injection.py has the other half.
#include <cameo.h>
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

enum {
    DEPTH = 4,
    MAX_PLACES = 8192,
    STALL_SECONDS = 3,
};

enum {
    PASS_THROUGH,
    REFUSE_ONCE,
    REFUSE_FROM_THEN_ON,
    LIST,  // adds each new site, and refuses nothing
    STALL, // holds up the first request from a site that is in the file, and refuses nothing
};

// Return addresses, as offsets in this library, the innermost first.
typedef struct {
    uint32_t callers[DEPTH];
} site;

static struct {
    atomic_uint mode, has_chosen, count;
    site sites[MAX_PLACES];
} * shared;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
__attribute__((visibility("hidden"))) extern const char __ehdr_start[], __etext[];

#define WRAP(type, name, parameters, arguments, refusal) \
    type __real_##name parameters;                       \
    type __wrap_##name parameters;                       \
    type __wrap_##name parameters                        \
    {                                                    \
        if (is_refused(__builtin_return_address(0)))     \
            return refusal;                              \
        return __real_##name arguments;                  \
    }

int __real_open(const char *path, int flags, ...);
int __wrap_open(const char *path, int flags, ...);
long __real_syscall(long number, ...);
long __wrap_syscall(long number, long a, long b, long c, long d, long e, long f);
void *__real_mmap(void *at, size_t size, int access, int flags, int fd, off_t offset);

__attribute__((constructor(101))) static void open_shared(void)
{
    const char *path = getenv("FAULT_INJECTION_FILE");
    int fd = path ? __real_open(path, O_RDWR | O_CLOEXEC) : -1;
    shared = __real_mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (shared == MAP_FAILED)
        abort();
    close(fd);
}

typedef struct {
    uintptr_t first;
    size_t count;
    site site;
} walk;

static _Unwind_Reason_Code add_caller(struct _Unwind_Context *context, void *argument)
{
    walk *w = argument;
    uintptr_t address = _Unwind_GetIP(context);
    if (address < (uintptr_t)__ehdr_start || address >= (uintptr_t)__etext)
        return _URC_END_OF_STACK;
    if (w->count > 0 || address == w->first)
        w->site.callers[w->count++] = (uint32_t)(address - (uintptr_t)__ehdr_start);
    return w->count < DEPTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static bool is_known(const site *here)
{
    for (size_t i = 0; i < shared->count; i++) {
        if (memcmp(&shared->sites[i], here, sizeof *here) == 0)
            return true;
    }
    return false;
}

// True for the one request that a trial is about.
static bool choose(void *caller)
{
    walk w = {.first = (uintptr_t)caller};
    _Unwind_Backtrace(add_caller, &w);
    pthread_mutex_lock(&mutex);
    bool is_chosen = !shared->has_chosen && is_known(&w.site) == (shared->mode == STALL);
    if (is_chosen && shared->count == MAX_PLACES)
        abort();
    if (is_chosen && shared->mode != STALL) {
        shared->sites[shared->count] = w.site;
        shared->count++;
    }
    shared->has_chosen |= is_chosen && shared->mode != LIST;
    pthread_mutex_unlock(&mutex);
    return is_chosen;
}

static bool is_refused(void *caller)
{
    unsigned mode = shared->mode;
    bool is_chosen = mode != PASS_THROUGH && !shared->has_chosen && choose(caller);
    if (mode == STALL && is_chosen)
        sleep(STALL_SECONDS);
    bool refused =
        mode == REFUSE_ONCE ? is_chosen : mode == REFUSE_FROM_THEN_ON && shared->has_chosen;
    if (refused)
        errno = ENOMEM;
    return refused;
}

// clang-format off
WRAP(void *, malloc, (size_t size), (size), NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), NULL)
WRAP(void *, realloc, (void *old, size_t size), (old, size), NULL)
WRAP(char *, strdup, (const char *text), (text), NULL)
WRAP(char *, realpath, (const char *path, char *to), (path, to), NULL)
WRAP(ssize_t, getline, (char **line, size_t *room, FILE *file), (line, room, file), -1)
WRAP(FILE *, fopen, (const char *path, const char *mode), (path, mode), NULL)
WRAP(DIR *, opendir, (const char *path), (path), NULL)
WRAP(void *, mmap, (void *at, size_t size, int access, int flags, int fd, off_t offset),
     (at, size, access, flags, fd, offset), MAP_FAILED)
WRAP(int, eventfd, (unsigned count, int flags), (count, flags), -1)
WRAP(int, socket, (int domain, int type, int protocol), (domain, type, protocol), -1)
WRAP(int, pthread_create,
     (pthread_t *thread, const pthread_attr_t *how, void *(*start)(void *), void *argument),
     (thread, how, start, argument), EAGAIN)
WRAP(int, pthread_key_create, (pthread_key_t *key, void (*end)(void *)), (key, end), EAGAIN)
WRAP(int, pthread_setspecific, (pthread_key_t key, const void *value), (key, value), ENOMEM)

// A scope serves most requests without malloc, so they are refused before it too.
WRAP(void *, cameo_scope_alloc, (cameo_scope *s, size_t size), (s, size), NULL)
WRAP(void *, cameo_scope_alloc_array, (cameo_scope *s, size_t count, size_t size), (s, count, size), NULL)
WRAP(cameo_hr, cameo_scope_defer, (cameo_scope *s, void (*release)(void *), void *argument),
     (s, release, argument), (release(argument), CAMEO_E_OUTOFMEMORY))
// clang-format on

int __wrap_open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    int mode = flags & O_CREAT ? va_arg(rest, int) : 0;
    va_end(rest);
    return is_refused(__builtin_return_address(0)) ? -1 : __real_open(path, flags, mode);
}

// The signal handler makes its system calls through this too, but neither of these two.
long __wrap_syscall(long number, long a, long b, long c, long d, long e, long f)
{
    bool makes_a_clock = number == SYS_perf_event_open || number == SYS_timer_create;
    if (makes_a_clock && is_refused(__builtin_return_address(0)))
        return -1;
    return __real_syscall(number, a, b, c, d, e, f);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
