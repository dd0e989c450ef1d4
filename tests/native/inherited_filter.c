// Preloaded, this runs the program in a child, under a seccomp filter that its parent has too.
// The filter kills for the system call that KILL_FOR names, and refuses that of REFUSE. It takes
// "clone" to mean whichever of the two calls libc does not use for threads.
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define RULE(call, action) \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), BPF_STMT(BPF_RET | BPF_K, action)

static void add_filter(unsigned killed, unsigned refused, unsigned error)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        RULE(killed, SECCOMP_RET_KILL_PROCESS),
        RULE(refused, SECCOMP_RET_ERRNO | error),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0)
        abort();
}

static void *do_nothing(void *unused)
{
    return unused;
}

static unsigned find_unused_clone(void)
{
    pid_t child = fork();
    if (child == 0) {
        add_filter(-1U, SYS_clone3, EPERM);
        _exit(pthread_create(&(pthread_t){0}, NULL, do_nothing, NULL) == 0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WEXITSTATUS(status) ? SYS_clone3 : SYS_clone;
}

static unsigned read_call(const char *variable)
{
    const char *name = getenv(variable);
    return !name                         ? -1U
           : strcmp(name, "wait4") == 0  ? SYS_wait4
           : strcmp(name, "kill") == 0   ? SYS_kill
           : strcmp(name, "clone3") == 0 ? SYS_clone3
                                         : find_unused_clone();
}

__attribute__((constructor)) static void run_under_filter(void)
{
    unsigned killed = read_call("KILL_FOR"), refused = read_call("REFUSE");
    pid_t child = fork();
    add_filter(killed, refused, ENOSYS);
    siginfo_t end;
    if (child)
        _exit(waitid(P_PID, (id_t)child, &end, WEXITED) == 0 ? end.si_status : 1);
}
