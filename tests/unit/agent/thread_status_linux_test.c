// The parser of a thread's status file.
#include "agent/base/os.h"
#include "agent/base/thread_status.h"

#include "random.h"
#include "unit.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

static thread_status parse_in_parts(rng *r, const char *text, size_t size)
{
    thread_status_parser parser = {0};
    for (size_t at = 0, part; at < size; at += part) {
        part = 1 + rng_below(r, size - at);
        thread_status_parse(&parser, text + at, part);
    }
    return parser.status;
}

static void any_figures_are_read_however_the_file_is_split(void **state)
{
    rng r = {1};
    for (int i = 0; i < 2000; i++) {
        thread_status wanted;
        rng_fill(&r, &wanted, sizeof wanted);
        uint64_t forced = rng_below(&r, 1000);
        char text[8192];
        int size = snprintf(
            text, sizeof text,
            "Name:\tSigBlk: 1\nGroups:\t%0*d\nSigQ:\t%" PRIu64 "/%" PRIu64 "\nSigBlk:\t%016" PRIx64
            "\nSeccomp:\t%" PRIu64 "\nSeccomp_filters:\t%" PRIu64
            "\nvoluntary_ctxt_switches:\t%" PRIu64 "\nnonvoluntary_ctxt_switches:\t%" PRIu64 "\n",
            (int)rng_below(&r, 5000), 0, wanted.queued, wanted.queue_limit, wanted.blocked,
            wanted.seccomp_mode, wanted.seccomp_filters, wanted.switches - forced, forced);
        thread_status read = parse_in_parts(&r, text, (size_t)size);
        assert_memory_equal(&read, &wanted, sizeof read);

        rng_damage(&r, text, (size_t)size);
        thread_status first = parse_in_parts(&r, text, (size_t)size);
        thread_status second = parse_in_parts(&r, text, (size_t)size);
        assert_memory_equal(&first, &second, sizeof first);
    }
}

static void the_kernels_file_agrees_with_its_calls(void **state)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGUSR2);
    sigprocmask(SIG_SETMASK, &set, NULL);
    struct rlimit limit;
    getrlimit(RLIMIT_SIGPENDING, &limit);
    os_sleep(OS_MILLISECOND);

    thread_status status;
    assert_true(thread_status_read_own(&status));
    assert_int_equal(status.blocked, 1u << (SIGUSR2 - 1));
    assert_int_equal(status.queue_limit, limit.rlim_cur);
    assert_true(status.switches > 0);
    assert_false(thread_status_read(UINT32_MAX, &status));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_figures_are_read_however_the_file_is_split),
        cmocka_unit_test(the_kernels_file_agrees_with_its_calls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
