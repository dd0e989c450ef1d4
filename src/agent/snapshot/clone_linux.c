// Makes the child by the system call, since fork would run the program's handlers and send it
// SIGCHLD. So the child has only the calling thread, and every lock as it was.
#include "agent/snapshot/clone.h"

#include "agent/base/os.h"
#include "agent/base/seccomp.h"
#include "agent/code/mappings.h"
#include "agent/unwind/memory.h"
#include "util/kernel_file.h"
#include "util/memory_room.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MIN_HEAP_SIZE = 16 << 20,
    MAX_MEMORY_PER_HEAP_BYTE = 100, // past it, copying page tables is slower than the walk
    SPARE_ROOM = 64 << 20,          // that is left when the child is ended for lack of memory
    SPARE_FALLS = 4,                // and this many times the room's last fall between two checks
    STRICT_OVERCOMMIT = 2,
    SLEEPING_POLLS = 3,
    SYSTEM_CALL_CLONE3 = 435, // which older headers lack
};

// What the child has found a seccomp filter to allow.
enum {
    ALLOWS_NOTHING,
    ALLOWS_WAIT,
    ALLOWS_WAIT_AND_KILL,
    TRIAL_IS_OVER,
};

#ifdef __x86_64__
#define FIRST_WITH_CLONE3 "glibc 2.34"
#else
#define FIRST_WITH_CLONE3 "glibc 2.38"
#endif

#define STACKS_TIMEOUT (3 * OS_SECOND)
#define PROGRESS_TIMEOUT (10 * OS_SECOND)
#define WAIT_PERIOD (5 * OS_MILLISECOND)

static pid_t child; // 0 once it has been reaped

// The program may write to every page that it has, and the child then keeps the old one.
const char *clone_find_obstacle(uint64_t heap_size, uint64_t room)
{
    char text[4096];
    uint64_t private = 0, tables = 0, overcommit = 0;
    if (!kernel_file_read("/proc/self/status", text, sizeof text) ||
        !(kernel_file_number(text, "RssAnon:", &private) ||
          kernel_file_number(text, "VmRSS:", &private)))
        return "the program's use of memory cannot be read";
    kernel_file_number(text, "VmPTE:", &tables);
    uint64_t size = (private + tables) * 1024;
    if (heap_size < MIN_HEAP_SIZE || heap_size < size / MAX_MEMORY_PER_HEAP_BYTE)
        return "";
    if (room < size + 2 * (uint64_t)SPARE_ROOM)
        return "there is too little free memory for a clone of the process";
    if (kernel_file_read("/proc/sys/vm/overcommit_memory", text, sizeof text) &&
        kernel_file_number(text, "", &overcommit) && overcommit == STRICT_OVERCOMMIT)
        return "with vm.overcommit_memory=2, a clone could make the program's allocations fail";
    if (seccomp_check(&(thread_status){0}) == SECCOMP_FILTER_ADDED)
        return "the program's seccomp filter may forbid a clone of the process";
    return NULL;
}

void clone_exit(void)
{
    _exit(0);
}

// The runtime's handler would write a crash dump, and the default action a core file.
static void exit_on_faults(void)
{
    const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGSYS};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        sigaction(faults[i], &(struct sigaction){.sa_handler = _exit, .sa_flags = SA_ONSTACK},
                  NULL);
        sigaddset(&set, faults[i]);
    }
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

static void offer_to_oom_killer(void)
{
    int fd = open("/proc/self/oom_score_adj", O_WRONLY);
    if (fd >= 0 && write(fd, "1000", 4) == 4)
        close(fd);
}

// The program may never call these itself, so its filter may kill for them. The child has the same
// filter, and so tries them first.
static void try_calls(walk_result *result, pid_t parent)
{
    prctl(PR_SET_DUMPABLE, 0); // being killed by a filter writes a core file
    if (waitpid(parent, NULL, __WALL | WNOHANG) >= 0 || errno != ECHILD ||
        !atomic_compare_exchange_strong(&result->allowed_calls, &(int){ALLOWS_NOTHING},
                                        ALLOWS_WAIT) ||
        kill(parent, 0) != 0 ||
        !atomic_compare_exchange_strong(&result->allowed_calls, &(int){ALLOWS_WAIT},
                                        ALLOWS_WAIT_AND_KILL))
        clone_exit();
}

// Trying each place in the table is quicker than listing those in use.
static bool close_descriptors(int kept)
{
    char text[4096];
    uint64_t size = 0;
    if (!kernel_file_read("/proc/self/status", text, sizeof text) ||
        !kernel_file_number(text, "FDSize:", &size))
        return false;
    for (int fd = 0; fd < (int)size; fd++)
        if (fd != kept)
            close(fd);
    return true;
}

typedef struct {
    uintptr_t result;
    bool has_seen_result, has_failed;
} protection;

// The runtime keeps its classes and code in shared mappings, where a write by the child would
// reach the program. Jitted code cannot run after this either.
static void protect_mapping(const mapping *m, void *context)
{
    protection *all = context;
    if (m->start == all->result)
        all->has_seen_result = true;
    else if (m->is_shared)
        all->has_failed |= mprotect((void *)m->start, m->end - m->start, PROT_READ) != 0;
}

// Its first allocation hangs if another thread held the lock of this one's arena.
static void prepare_child(walk_result *result, int socket, pid_t parent, bool has_filter)
{
    exit_on_faults();
    offer_to_oom_killer();
    if (has_filter)
        try_calls(result, parent);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
        clone_exit();
    prctl(PR_SET_NAME, "cameo heap");
    memory_close(); // which would read the program's memory
    if (!close_descriptors(socket))
        clone_exit();
    protection all = {.result = (uintptr_t)result};
    mappings_visit(protect_mapping, &all);
    if (all.has_failed || !all.has_seen_result)
        clone_exit();
}

// Without __WALL, as in the program's own calls, a child that sends no signal is not seen.
static bool has_ended(int options)
{
    pid_t ended = 0;
    while (child && (ended = waitpid(child, NULL, __WALL | options)) < 0 && errno == EINTR)
        continue;
    if (ended)
        child = 0;
    return !child;
}

static void end_child(void)
{
    if (!has_ended(WNOHANG) && kill(child, SIGKILL) == 0)
        has_ended(0);
    child = 0;
}

static bool is_in_state(char letter)
{
    char path[32], text[512];
    (void)snprintf(path, sizeof path, "/proc/%d/stat", child);
    const char *name_end = kernel_file_read(path, text, sizeof text) ? strrchr(text, ')') : NULL;
    return name_end && name_end[1] && name_end[2] == letter;
}

// Unless it is sending, it waits for a lock, which no thread will release.
static bool is_stuck(const walk_result *result)
{
    uint32_t sends = result->stream.sends;
    return !result->stream.is_sending && is_in_state('S') && sends == result->stream.sends;
}

// If false, the child ends by itself. Where it may not be waited for, it stays as a zombie.
static bool wait_for_trial(walk_result *result)
{
    for (uint64_t waited = 0; result->allowed_calls != ALLOWS_WAIT_AND_KILL &&
                              waited < STACKS_TIMEOUT && !is_in_state('Z');
         waited += OS_POLL_PERIOD)
        os_sleep(OS_POLL_PERIOD);
    int allowed = atomic_exchange(&result->allowed_calls, TRIAL_IS_OVER);
    if (allowed == ALLOWS_WAIT)
        has_ended(0);
    return allowed == ALLOWS_WAIT_AND_KILL;
}

// Scanning stacks reads code that the program shares with the child, and would change.
static bool wait_for_stacks(const walk_result *result)
{
    uint64_t start = os_monotonic_time();
    for (int polls = 0; !result->has_scanned_stacks; os_sleep(OS_POLL_PERIOD)) {
        if (has_ended(WNOHANG))
            return result->has_scanned_stacks;
        polls = is_stuck(result) ? polls + 1 : 0;
        if (polls == SLEEPING_POLLS || os_monotonic_time() - start > STACKS_TIMEOUT)
            return false;
    }
    return true;
}

// By the call with which libc starts threads, since a filter must allow that one.
static long make_child(void)
{
    char libc[32] = "";
    confstr(_CS_GNU_LIBC_VERSION, libc, sizeof libc);
    if (strverscmp(libc, FIRST_WITH_CLONE3) >= 0) {
        uint64_t no_options[8] = {0};
        long id = syscall(SYSTEM_CALL_CLONE3, no_options, sizeof no_options);
        if (id >= 0 || errno != ENOSYS)
            return id;
    }
    return syscall(SYS_clone, 0L, 0L, 0L, 0L, 0L);
}

clone_outcome clone_start(walk_result *result, int socket)
{
    result->has_scanned_stacks = false;
    result->allowed_calls = ALLOWS_NOTHING;
    bool has_filter = seccomp_check(&(thread_status){0}) != SECCOMP_FILTER_NONE;
    pid_t parent = getpid();
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    long id = make_child();
    if (id == 0) {
        prepare_child(result, socket, parent, has_filter);
        return CLONE_IS_CHILD;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    child = id > 0 ? (pid_t)id : 0;
    if (child && has_filter && !wait_for_trial(result))
        return CLONE_FORBIDDEN;
    if (wait_for_stacks(result))
        return CLONE_IS_WALKING;
    end_child();
    return CLONE_FAILED;
}

const char *clone_wait(const walk_result *result, const cgroup *group, atomic_bool *must_stop)
{
    const char *failure = "a clone of the process failed";
    uint64_t progress = 0, idle = 0, last_room = 0;
    for (int polls = 0;
         !has_ended(WNOHANG) && !*must_stop && idle < PROGRESS_TIMEOUT && polls < SLEEPING_POLLS;
         polls = is_stuck(result) ? polls + 1 : 0) {
        uint64_t room = memory_room(group), fall = last_room > room ? last_room - room : 0;
        last_room = room;
        if (room < SPARE_ROOM + SPARE_FALLS * fall) {
            failure = "memory ran short while a clone of the process was reading it";
            break;
        }
        os_sleep(WAIT_PERIOD);
        uint64_t now = result->progress + result->stream.waits;
        idle = now != progress ? 0 : idle + WAIT_PERIOD;
        progress = now;
    }
    end_child();
    return result->status == WALK_COMPLETE ? NULL : failure;
}
