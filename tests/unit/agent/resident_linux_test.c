// Both ways to count resident memory, on pages whose use is known.
#include "agent/counters/reading.h"
#include "agent/counters/resident.h"
#include "random.h"
#include "unit.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PAGES = 40000, // several requests of each kind
    RESERVED_PAGES = 50 * PAGES,
};

static size_t page;
static volatile char *reserved;
static uint64_t written;

static int write_some_pages(void **state)
{
    page = (size_t)sysconf(_SC_PAGESIZE);
    reserved = mmap(NULL, RESERVED_PAGES * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise((void *)reserved, RESERVED_PAGES * page, MADV_NOHUGEPAGE);
    volatile char *used = reserved + 7 * page * PAGES;
    mprotect((void *)used, PAGES * page, PROT_READ | PROT_WRITE);
    rng r = {3};
    for (size_t i = 0; i < PAGES; i += 1 + rng_below(&r, 20), written += page)
        used[i * page] = 1;
    return 0;
}

static void check_both_ways(void)
{
    for (int may_scan = 0; may_scan <= 1; may_scan++) {
        resident_counter counter = resident_open(may_scan);
        if (counter.has_failed)
            skip(); // an emulated kernel has no page map
        resident_add_sparse(&counter, (uintptr_t)reserved,
                            (uintptr_t)reserved + RESERVED_PAGES * page);
        assert_true(resident_close(&counter));
        assert_int_equal(counter.bytes, written);
    }
}

static void pages_shared_with_a_child_count(void **state)
{
    check_both_ways();
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    close(ends[child == 0]);
    if (child == 0)
        _exit((int)read(ends[0], &(char){0}, 1));
    check_both_ways();
    close(ends[1]);
    waitpid(child, NULL, 0);
}

static void pages_that_were_only_read_do_not(void **state)
{
    for (size_t i = 0; i < PAGES; i += 5)
        (void)reserved[(7 * PAGES + i) * page];
    check_both_ways();
}

static void a_costly_figure_gets_its_share_and_a_cheap_one_every_reading(void **state)
{
    const uint64_t second = 1000000000, costs[] = {second / 500, second / 20};
    for (size_t i = 0; i < 2; i++) {
        counter_budget budget = {0};
        uint64_t readings = 0;
        for (uint64_t now = 0; now < 1000 * second; now += second) {
            if (counter_budget_allows(&budget, now)) {
                counter_budget_spend(&budget, now, costs[i]);
                readings++;
            }
        }
        assert_int_equal(readings, i ? 51 : 1000);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pages_shared_with_a_child_count),
        cmocka_unit_test(pages_that_were_only_read_do_not),
        cmocka_unit_test(a_costly_figure_gets_its_share_and_a_cheap_one_every_reading),
    };
    return cmocka_run_group_tests(tests, write_some_pages, NULL);
}
