// Native code that a sampler could hurt or miss, for tests/apps/Recorded.
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <stdexcept>
#include <thread>
#include <unistd.h>

namespace
{
int64_t thread_time()
{
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}
} // namespace

extern "C" {

__attribute__((noinline)) void hazards_spin(int microseconds)
{
    for (int64_t end = thread_time() + microseconds * INT64_C(1000); thread_time() < end;) {
        for (volatile int i = 0; i < 20000; i = i + 1) {
        }
    }
}

void hazards_churn_heap(int rounds)
{
    for (int i = 0; i < rounds; i++) {
        void *volatile block = malloc(16 + static_cast<size_t>(i) * 37 % 4000);
        free(block);
    }
}

int hazards_heap_in_use()
{
    struct mallinfo2 heap = mallinfo2();
    return static_cast<int>(heap.uordblks + heap.hblkhd);
}

int hazards_load_and_free(const char *path)
{
    void *library = dlopen(path, RTLD_NOW);
    if (!library)
        return 0;
    int answer = reinterpret_cast<int (*)()>(dlsym(library, "plugin_answer"))();
    dlclose(library);
    return answer;
}

int hazards_throw_and_catch()
{
    try {
        throw std::runtime_error("thrown");
    } catch (const std::runtime_error &) {
        return 1;
    }
}

// As careless native code does it: once, with no retry. Returns 0 for a time-out, or the errno.
int hazards_poll(int milliseconds)
{
    return poll(nullptr, 0, milliseconds) == 0 ? 0 : errno;
}

// Spends nearly all of its time inside system calls.
void hazards_read_zeroes(int microseconds)
{
    static char buffer[256 * 1024];
    int fd = open("/dev/zero", O_RDONLY | O_CLOEXEC);
    for (int64_t end = thread_time() + microseconds * INT64_C(1000); thread_time() < end;) {
        if (read(fd, buffer, sizeof buffer) < 0)
            break;
    }
    close(fd);
}

// Runs a thread that the runtime does not know.
void hazards_run_thread(int microseconds, int block_signals)
{
    std::thread([=] {
        pthread_setname_np(pthread_self(), "native");
        sigset_t all;
        sigfillset(&all);
        if (block_signals)
            pthread_sigmask(SIG_BLOCK, &all, nullptr);
        hazards_spin(microseconds);
    }).join();
}
}
