// Walks of native stacks: from callbacks and signals, through signal frames, on other stacks, and
// from invalid contexts.
#include "agent/code/libraries.h"
#include "agent/unwind/code_index.h"
#include "agent/unwind/unwind.h"
#include "random.h"
#include "unit.h"

#include <dlfcn.h>
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

#define FRAME __attribute__((noinline))

static code_frame frames[UNWIND_MAX_FRAMES];
static unwind_result result;
static unwind_bounds bounds;
static volatile uintptr_t landmark; // a return address that the walk must pass
static volatile int sink;

static int open_index(void **state)
{
    (void)state;
    if (!code_index_open())
        return -1;
    libraries_refresh();
    return 0;
}

static int close_index(void **state)
{
    (void)state;
    code_index_close();
    return 0;
}

static size_t count_returns_to(uintptr_t address)
{
    size_t count = 0;
    const code_entry *code = code_index_find(address);
    for (size_t i = 0; i < result.count; i++)
        count += frames[i].bits == code_frame_in(code->handle, address - 1 - code->start).bits;
    return count;
}

FRAME static void descend(int depth, unwind_bounds *proved)
{
    landmark = (uintptr_t)__builtin_return_address(0);
    if (depth > 0)
        descend(depth - 1, proved);
    else
        result = unwind_here(UNWIND_FROM_MANAGED, proved,
                             (unwind_output){frames, UNWIND_MAX_FRAMES, NULL});
    sink++;
}

static void walks_to_the_root(void **state)
{
    (void)state;
    errno = EDOM;
    descend(2000, &bounds);
    assert_int_equal(errno, EDOM);
    assert_int_equal(result.end, UNWIND_COMPLETE);
    assert_int_equal(count_returns_to(landmark), 2000);
}

static void keeps_the_leaf_of_a_deep_stack(void **state)
{
    (void)state;
    descend(5000, &bounds);
    assert_int_equal(result.end, UNWIND_TRUNCATED);
    assert_int_equal(result.count, UNWIND_MAX_FRAMES);
    assert_int_equal(frames[UNWIND_MAX_FRAMES - 1].bits, CODE_FRAME_TRUNCATED);
    assert_int_equal(count_returns_to(landmark), UNWIND_MAX_FRAMES - 3);
}

static void *descend_on_thread(void *proved)
{
    descend(300, proved);
    return NULL;
}

static void verifies_the_stack_of_a_thread(void **state)
{
    (void)state;
    unwind_bounds proved = {0};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, descend_on_thread, &proved), 0);
    pthread_join(thread, NULL);
    assert_int_equal(result.end, UNWIND_COMPLETE);
    assert_int_equal(count_returns_to(landmark), 300);
    assert_in_range(proved.high - proved.low, 300 * 16, 1 << 20);
}

static void walk_in_handler(int signal)
{
    (void)signal;
    result =
        unwind_here(UNWIND_FROM_CALLER, &bounds, (unwind_output){frames, UNWIND_MAX_FRAMES, NULL});
    sink++;
}

FRAME static void raise_signal(void)
{
    landmark = (uintptr_t)__builtin_return_address(0);
    sink += raise(SIGUSR1);
}

static void crosses_a_signal_frame_on_another_stack(void **state)
{
    (void)state;
    stack_t other = {.ss_sp = malloc(1 << 17), .ss_size = 1 << 17};
    stack_t before;
    assert_int_equal(sigaltstack(&other, &before), 0);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = walk_in_handler, .sa_flags = SA_ONSTACK},
              NULL);
    raise_signal();
    sigaltstack(&before, NULL);
    assert_int_equal(result.end, UNWIND_COMPLETE);
    assert_int_equal(count_returns_to(landmark), 1);
    assert_not_in_range((uintptr_t)other.ss_sp, bounds.low, bounds.high);
    free(other.ss_sp);
}

static volatile int ticks, whole;

static void walk_on_tick(int signal, siginfo_t *info, void *context)
{
    (void)signal;
    (void)info;
    if (landmark == 0)
        return;
    result = unwind_context(context, &bounds, (unwind_output){frames, UNWIND_MAX_FRAMES, NULL});
    whole += result.end == UNWIND_COMPLETE && count_returns_to(landmark) == 1;
    ticks++;
}

static int compare_slowly(const void *a, const void *b)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return *(const int *)a - *(const int *)b;
}

FRAME static void sort_until_sampled(void)
{
    landmark = (uintptr_t)__builtin_return_address(0);
    rng r = {5};
    while (ticks < 100) {
        int numbers[100];
        for (size_t i = 0; i < 100; i++)
            numbers[i] = (int)rng_below(&r, 1000);
        qsort(numbers, 100, sizeof *numbers, compare_slowly);
    }
    landmark = 0;
}

static void walks_from_anywhere_in_libc_and_the_vdso(void **state)
{
    (void)state;
    landmark = 0;
    sigaction(SIGPROF, &(struct sigaction){.sa_sigaction = walk_on_tick, .sa_flags = SA_SIGINFO},
              NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
    sort_until_sampled();
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    assert_int_equal(whole, ticks);
}

static void survives_invalid_contexts(void **state)
{
    (void)state;
    rng r = {6};
    const code_entry *libc = code_index_find((uintptr_t)dlsym(RTLD_DEFAULT, "fdopen"));
    uintptr_t stack = (uintptr_t)__builtin_frame_address(0);
    size_t broken = 0;
    for (int round = 0; round < 20000; round++) {
        union {
            ucontext_t context;
            uintptr_t words[64];
        } noise = {0};
        for (size_t i = 0; i < 64; i++) {
            uintptr_t choices[] = {rng_next(&r), libc->start + rng_below(&r, libc->size),
                                   stack + 8 * rng_below(&r, 2000) - 8000, rng_below(&r, 16)};
            noise.words[i] = choices[rng_below(&r, 4)];
        }
        result = unwind_context(&noise.context, &bounds, (unwind_output){frames, 32, NULL});
        assert_in_range(result.count, 1, 32);
        broken += result.end == UNWIND_BROKEN;
    }
    assert_true(broken > 10000);
}

static bool reads_what_is_there(const uint8_t *pages)
{
    uint8_t bytes[16] = {0};
    return memory_read((uintptr_t)pages, bytes, sizeof bytes) && bytes[0] == 7 &&
           !memory_read((uintptr_t)pages + getpagesize() - 8, bytes, sizeof bytes) &&
           !memory_read(0, bytes, sizeof bytes) && !memory_read(UINTPTR_MAX - 4, bytes, 16);
}

static void reads_memory_in_each_of_three_ways(void **state)
{
    (void)state;
    size_t page = (size_t)getpagesize();
    uint8_t *pages = mmap(NULL, 2 * page, PROT_WRITE | PROT_READ, MAP_PRIVATE | MAP_ANON, -1, 0);
    munmap(pages + page, page);
    pages[0] = 7;
    assert_true(reads_what_is_there(pages));
    memory_open();
    assert_true(reads_what_is_there(pages));
    memory_close();

    pid_t child = fork();
    if (child == 0) {
        struct sock_filter kill_for_the_call[] = {
            BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
            BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_process_vm_readv, 0, 1),
            BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
            BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        };
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, kill_for_the_call});
        memory_open();
        _exit(!reads_what_is_there(pages));
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    munmap(pages, page);
}

static void follows_a_library_that_comes_and_goes(void **state)
{
    (void)state;
    void *library = dlopen("libBrokenLocale.so.1", RTLD_NOW);
    if (!library) {
        skip(); // it comes with glibc only
        return;
    }
    uintptr_t address = (uintptr_t)dlsym(library, "__ctype_get_mb_cur_max");
    assert_null(code_index_find(address));
    libraries_refresh();
    const code_entry *entry = code_index_find(address);
    assert_non_null(entry);
    assert_int_equal(entry->library->build_id_size, 20);

    dlclose(library);
    eh_function function;
    assert_true(eh_frame_find(&entry->library->frames, address, &function));
    libraries_refresh();
    assert_null(code_index_find(address));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walks_to_the_root),
        cmocka_unit_test(keeps_the_leaf_of_a_deep_stack),
        cmocka_unit_test(verifies_the_stack_of_a_thread),
        cmocka_unit_test(crosses_a_signal_frame_on_another_stack),
        cmocka_unit_test(walks_from_anywhere_in_libc_and_the_vdso),
        cmocka_unit_test(survives_invalid_contexts),
        cmocka_unit_test(reads_memory_in_each_of_three_ways),
        cmocka_unit_test(follows_a_library_that_comes_and_goes),
    };
    return cmocka_run_group_tests(tests, open_index, close_index);
}
