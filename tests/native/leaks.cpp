// Leaks and frees native memory in every way that nativemem must see, and allocates where a hook
// could do harm. For tests/apps/NativeLeaks. A leak_ function returns the bytes that it keeps.
// NOLINTBEGIN(clang-analyzer-unix.*, clang-analyzer-cplusplus.NewDeleteLeaks)
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <malloc.h>
#include <new>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <thread>
#include <ucontext.h>
#include <unistd.h>
#include <vector>

#define EXPORT extern "C" __attribute__((visibility("default"), noinline))

namespace
{
const size_t MB = 1 << 20;

template <typename T> T *keep(T *block)
{
    asm volatile("" : "+r"(block) : : "memory");
    return block;
}

char *map(size_t size, int protection = PROT_READ | PROT_WRITE, int flags = 0, void *at = nullptr)
{
    return static_cast<char *>(
        mmap(at, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0));
}

char *long_text()
{
    static char text[MB];
    memset(text, 'x', MB - 1);
    return text;
}

template <typename Allocate> long leak_small(Allocate allocate)
{
    const size_t size = 512, count = 64 * MB / size;
    for (size_t i = 0; i < count; i++)
        keep(allocate(size));
    return size * count;
}
} // namespace

#define LEAK(name, block)     \
    EXPORT long leak_##name() \
    {                         \
        keep(block);          \
        return MB;            \
    }

struct alignas(128) aligned {
    char bytes[MB];
};

static void *by_posix_memalign(size_t size)
{
    void *block = nullptr;
    return posix_memalign(&block, 16, size) == 0 ? block : nullptr;
}

LEAK(calloc, calloc(MB / 8, 8))
LEAK(realloc, realloc(keep(malloc(MB / 2)), MB))
LEAK(reallocarray, reallocarray(keep(malloc(MB / 2)), MB / 8, 8))
LEAK(posix_memalign, by_posix_memalign(MB))
LEAK(aligned_alloc, aligned_alloc(256, MB))
LEAK(memalign, memalign(256, MB))
LEAK(valloc, valloc(MB))
LEAK(strdup, strdup(long_text()))
LEAK(new, new char[MB])
LEAK(aligned_new, new aligned)
LEAK(mmap, map(MB))

EXPORT long leak_after_failed_realloc()
{
    static volatile size_t too_much = LONG_MAX;
    return realloc(keep(malloc(MB)), too_much) ? 0 : MB;
}

// libc passes these two on to malloc, which must not give them a second chance to be sampled.
EXPORT long leak_small_by_realloc()
{
    return leak_small([](size_t size) { return realloc(keep<void>(nullptr), size); });
}

EXPORT long leak_small_by_posix_memalign()
{
    return leak_small(by_posix_memalign);
}

EXPORT long leak_parts_of_mapping()
{
    char *start = map(16 * MB);
    munmap(start, MB);
    munmap(start + 4 * MB, 2 * MB);
    munmap(start + 15 * MB, MB);
    map(MB, PROT_NONE, MAP_FIXED, start + 8 * MB);
    mprotect(start + 10 * MB, MB, PROT_NONE);
    munmap(start + 1, 8 * MB); // which fails
    return 10 * MB;
}

EXPORT long leak_remapped()
{
    void *moved = mremap(map(MB), MB, 3 * MB, MREMAP_MAYMOVE);
    keep(memset(moved, 1, 3 * MB));
    return 3 * MB;
}

// Whole and aligned huge pages, so that it does not matter if the kernel uses those.
EXPORT long leak_touched_reservations()
{
    for (char *start : {map(64 * 1024 * MB, PROT_NONE), map(256 * MB, PROT_READ, MAP_NORESERVE)}) {
        start += -reinterpret_cast<uintptr_t>(start) % (2 * MB);
        mprotect(start, 64 * MB, PROT_READ | PROT_WRITE);
        keep(memset(start, 1, 2 * MB));
        start[0] = keep(start)[8 * MB]; // reading takes no memory
    }
    return 4 * MB;
}

EXPORT long free_inside_libc()
{
    FILE *text = fmemopen(long_text(), MB, "r");
    setvbuf(text, nullptr, _IOFBF, MB);
    size_t room = MB / 8;
    char *line = static_cast<char *>(malloc(room));
    long length = getline(&line, &room, text); // which reallocates it
    fclose(text);
    free(line);
    return length > 0 ? 0 : -1;
}

EXPORT long free_in_other_ways()
{
    static void (*volatile saved)(void *) = free;
    static volatile size_t nothing;
    saved(keep(malloc(MB)));
    delete[] keep(new char[MB]);
    delete keep(new aligned);
    free(keep(realloc(keep(malloc(MB)), nothing)));
    std::thread(free, malloc(MB)).join();
    munmap(map(MB), MB);
    map(1024 * MB, PROT_NONE);
    char *range = map(MB);
    syscall(SYS_mmap, range, MB, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    return 0;
}

// Returns the nanoseconds for each pair of calls.
EXPORT double time_pairs(long count, size_t size)
{
    timespec start, end;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    for (long i = 0; i < count; i++)
        free(keep(malloc(size)));
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    return ((end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec)) / count;
}

EXPORT long free_without_pause()
{
    time_pairs(2000000, 100 * 1000);
    return 0;
}

namespace
{
std::atomic<long> faults;
std::atomic<bool> is_storming;
std::vector<std::thread> storm;

// Each call is one that is sampled. It must keep errno.
void allocate_and_check()
{
    errno = EDOM;
    free(keep(calloc(1, MB)));
    munmap(map(MB), MB);
    faults += errno != EDOM;
}

void run_thread(void *(*job)(void *), size_t stack_size)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    pthread_t thread;
    faults += pthread_create(&thread, &attributes, job, nullptr) || pthread_join(thread, nullptr);
}

void wait_for(pid_t child)
{
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    faults += status != 0 && errno != ECHILD;
}

void run_storm(unsigned seed)
{
    unsigned char *blocks[64] = {};
    while (is_storming) {
        size_t size = 1 + rand_r(&seed) % (1u << rand_r(&seed) % 19), slot = rand_r(&seed) % 64;
        unsigned char *&block = blocks[slot];
        faults += block && *block != slot;
        unsigned way = rand_r(&seed) % 4;
        if (way)
            free(block);
        block = static_cast<unsigned char *>(way == 0   ? realloc(block, size)
                                             : way == 1 ? calloc(size, 1)
                                             : way == 2 ? by_posix_memalign(size)
                                                        : malloc(size));
        faults += way == 1 && block[size - 1];
        *block = slot;
        if (size % 64 == 0)
            faults += munmap(map(size), size) != 0;
    }
    for (unsigned char *block : blocks)
        free(block);
}
} // namespace

// The bytes of stack that sampled calls use.
EXPORT long measure_stack()
{
    static char stack[64 * 1024];
    static ucontext_t caller, fiber;
    memset(stack, 1, sizeof stack);
    getcontext(&fiber);
    fiber.uc_stack = {stack, 0, sizeof stack};
    fiber.uc_link = &caller;
    makecontext(&fiber, allocate_and_check, 0);
    allocate_and_check(); // binds the functions
    swapcontext(&caller, &fiber);
    size_t unused = 0;
    while (stack[unused] == 1)
        unused++;
    return sizeof stack - unused;
}

EXPORT long allocate_in_hard_places()
{
    static pthread_key_t key;
    pthread_key_create(&key, [](void *) { allocate_and_check(); });
    run_thread(
        [](void *) -> void * {
            static thread_local char on_first_use[MB];
            pthread_setspecific(key, keep(on_first_use));
            allocate_and_check();
            return nullptr;
        },
        PTHREAD_STACK_MIN + 4096);
    run_thread(
        [](void *) -> void * {
            signal(SIGUSR2, [](int) { allocate_and_check(); });
            raise(SIGUSR2);
            return nullptr;
        },
        MB);
    pid_t child = fork();
    if (child == 0) {
        allocate_and_check();
        _exit(faults);
    }
    wait_for(child);
    child = vfork();
    if (child == 0) {
        allocate_and_check();
        _exit(0);
    }
    wait_for(child);
    return faults;
}

// As systemd's MemoryDenyWriteExecute and SELinux do, for every thread.
EXPORT long refuse_writable_code()
{
    sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, PROT_READ | PROT_WRITE | PROT_EXEC, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
           syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC, &filter);
}

EXPORT long start_storm()
{
    is_storming = true;
    for (unsigned i = 0; i < 2; i++)
        storm.emplace_back(run_storm, i);
    return 0;
}

EXPORT long stop_storm()
{
    is_storming = false;
    for (; !storm.empty(); storm.pop_back())
        storm.back().join();
    return faults;
}
// NOLINTEND(clang-analyzer-unix.*, clang-analyzer-cplusplus.NewDeleteLeaks)
