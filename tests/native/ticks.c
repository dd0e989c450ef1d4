// Work that is synchronised with the kernel's tick, for tests/apps/Recorded.
#include <stdint.h>
#include <sys/prctl.h>
#include <time.h>

static int64_t read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static int64_t tick_length(void)
{
    struct timespec step;
    clock_getres(CLOCK_MONOTONIC_COARSE, &step);
    return step.tv_nsec;
}

static inline __attribute__((always_inline)) void spin_until(int64_t time)
{
    while (read_clock(CLOCK_MONOTONIC) < time)
        for (volatile int i = 0; i < 1000; i++)
            continue;
}

__attribute__((noinline)) void ticks_between(int64_t end)
{
    spin_until(end);
}

__attribute__((noinline)) void ticks_across(int64_t end)
{
    spin_until(end + 1);
}

// Ticks fall on whole multiples of their length.
static int64_t next_tick(int64_t length)
{
    return (read_clock(CLOCK_MONOTONIC) / length + 1) * length;
}

// Never sleeps, and is in ticks_across at every tick. Returns the microseconds of CPU time that it
// spent in ticks_between.
int ticks_alternate(int milliseconds)
{
    int64_t length = tick_length(), between = 0;
    int64_t end = read_clock(CLOCK_THREAD_CPUTIME_ID) + milliseconds * INT64_C(1000000);
    while (read_clock(CLOCK_THREAD_CPUTIME_ID) < end) {
        int64_t tick = next_tick(length);
        ticks_across(tick + length / 4);
        between -= read_clock(CLOCK_THREAD_CPUTIME_ID);
        ticks_between(tick + length * 3 / 4);
        between += read_clock(CLOCK_THREAD_CPUTIME_ID);
    }
    return (int)(between / 1000);
}

// Sleeps over every tick, and between them works in `bursts` parts with a sleep before each.
void ticks_avoid(int milliseconds, int bursts)
{
    prctl(PR_SET_TIMERSLACK, 1);
    int64_t length = tick_length(), step = length / 2 / bursts;
    int64_t end = read_clock(CLOCK_THREAD_CPUTIME_ID) + milliseconds * INT64_C(1000000);
    while (read_clock(CLOCK_THREAD_CPUTIME_ID) < end) {
        int64_t start = next_tick(length) + length / 8;
        for (int i = 0; i < bursts; i++, start += step) {
            struct timespec wake = {start / 1000000000, start % 1000000000};
            clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &wake, NULL);
            ticks_between(start + step * 3 / 4);
        }
    }
}
