// The tables of nativemem against simple models, and the totals of its sampler.
#include "agent/nativemem/blocks.h"
#include "agent/nativemem/mapped_ranges.h"
#include "agent/nativemem/sampler.h"
#include "random.h"
#include "together.h"

#include <sched.h>

enum {
    MILLISECOND = 1000 * 1000,
    MB = 1 << 20
};

static void a_block_is_held_from_its_sampling_to_its_free(void **state)
{
    enum {
        ADDRESSES = 30000
    };
    static block_id held[ADDRESSES], former[ADDRESSES];
    rng r = {1};
    for (int step = 0; step < 300000; step++) {
        size_t i = rng_below(&r, ADDRESSES);
        uintptr_t address = 0x7f0000000000 + 8 * i * (i % 2 ? 1 : 513);
        block_id before = held[i];
        assert_true(!before || (blocks_may_hold(address) && blocks_has(before)));
        assert_true(!former[i] || !blocks_has(former[i]));
        size_t action = rng_below(&r, 4);
        if (action == 0) {
            held[i] = blocks_add(address);
            assert_true(held[i] && held[i] != before);
        } else if (action == 1) {
            assert_int_equal(blocks_take(address), before);
            held[i] = 0;
        } else if (action == 2) {
            blocks_put_back(blocks_take(address));
        } else {
            blocks_remove(former[i]); // which leaves a later block at that address
        }
        former[i] = before && before != held[i] ? before : former[i];
    }
    blocks_clear();
    for (size_t i = 0; i < ADDRESSES; i++)
        assert_false(blocks_has(held[i]));
}

static void a_full_table_of_blocks_refuses(void **state)
{
    size_t added = 0;
    for (uintptr_t address = 16; address < 16 * MB; address += 16)
        added += blocks_add(address) != 0;
    assert_int_equal(added, 8 << BLOCKS_BUCKET_BITS);
    blocks_clear();
}

static atomic_uint next_thread, mistakes;

// All of the addresses share one bucket.
static void *add_and_take(void *addresses)
{
    uintptr_t address = ((uintptr_t *)addresses)[next_thread++];
    for (int i = 0; i < 50000; i++) {
        block_id id = blocks_add(address);
        mistakes += !blocks_may_hold(address) || blocks_take(address) != id || blocks_has(id);
    }
    return NULL;
}

static void threads_share_a_bucket(void **state)
{
    uintptr_t addresses[TOGETHER];
    blocks_add(16);
    size_t found = 0;
    for (uintptr_t address = 32; found < TOGETHER; address += 16)
        if (blocks_may_hold(address))
            addresses[found++] = address;
    together_join(together_start(add_and_take, addresses));
    assert_int_equal(mistakes, 0);
    blocks_clear();
}

static void ranges_match_a_table_of_pages(void **state)
{
    enum {
        PAGES = 200
    };
    static mapped_ranges set;
    uint64_t owners[PAGES] = {0};
    rng r = {2};
    for (uint64_t step = 1; step < 20000; step++) {
        size_t start = rng_below(&r, PAGES), end = start + rng_below(&r, 1 + (PAGES - start) / 3);
        if (step % 16 == 0 && owners[start]) {
            uint64_t id = owners[start];
            mapped_ranges_remove(&set, (mapping_change){0, PAGES, id});
            for (size_t page = 0; page < PAGES; page++)
                owners[page] = owners[page] == id ? 0 : owners[page];
        } else {
            mapping_change change = {start, end, rng_below(&r, 3) ? step : 0};
            assert_true(mapped_ranges_apply(&set, change));
            for (size_t page = start; page < end; page++)
                owners[page] = change.id;
        }
        uint64_t found[PAGES] = {0};
        for (size_t i = 0; i < set.count; i++) {
            const mapped_range *range = &set.ranges[i];
            assert_true(range->start < range->end && (!i || range[-1].end <= range->start));
            for (size_t page = range->start; page < range->end; page++)
                found[page] = range->id;
        }
        assert_memory_equal(found, owners, sizeof owners);
    }
}

static void full_ranges_still_lose_what_is_unmapped(void **state)
{
    static mapped_ranges set;
    for (uintptr_t i = 1; i <= MAPPED_RANGES_MAX; i++)
        assert_true(mapped_ranges_apply(&set, (mapping_change){10 * i, 10 * i + 5, i}));
    assert_false(mapped_ranges_apply(&set, (mapping_change){1, 2, 99999}));
    assert_false(mapped_ranges_apply(&set, (mapping_change){12, 13, 0}));
    mapping_change first = {10, 15, 1};
    mapped_range *part = mapped_ranges_next_part(&set, first, NULL);
    assert_int_equal(part->end, 12);
    assert_null(mapped_ranges_next_part(&set, first, part));
}

static void *log_changes(void *unused)
{
    uintptr_t thread = next_thread++;
    for (uintptr_t i = 0; i < MAPPING_LOG_SIZE / TOGETHER; i++)
        mapping_log_add(thread, i, i % 2);
    return unused;
}

static void the_log_keeps_each_threads_order_and_says_when_it_overflows(void **state)
{
    next_thread = 0;
    together all = together_start(log_changes, NULL);
    uintptr_t next[TOGETHER] = {0};
    for (uint64_t number = 1; number <= MAPPING_LOG_SIZE; number++) {
        mapping_change change;
        assert_true(mapping_log_is_pending(number));
        while (!mapping_log_read(&change))
            sched_yield();
        assert_int_equal(change.end, next[change.start]++);
        assert_int_equal(change.id, change.end % 2 ? number : 0);
    }
    together_join(all);

    for (size_t i = 0; i < MAPPING_LOG_SIZE; i++)
        assert_true(mapping_log_add(1, 2, false));
    assert_false(mapping_log_has_overflowed());
    assert_int_equal(mapping_log_add(1, 2, false), 0);
    assert_true(mapping_log_has_overflowed());
    mapping_log_skip_all();
    assert_false(mapping_log_has_overflowed() || mapping_log_read(&(mapping_change){0}));
}

typedef struct {
    uint64_t size, bytes, weight, samples;
} site;

static uint64_t random_state;

static void allocate(site *s)
{
    random_state = sampler_next(random_state, 64);
    uint64_t weight = sampler_weigh(random_state, s->size, (uintptr_t)s->size * 977);
    assert_true(!weight || sampler_may_choose(random_state, s->size));
    s->bytes += s->size;
    s->weight += weight;
    s->samples += weight != 0;
}

// Each of the three comes in step with the others, and has 4,096 samples or so.
static void totals_are_right_for_any_size(void **state)
{
    site sites[] = {{.size = 256}, {.size = 5000}, {.size = SAMPLER_PERIOD - 1}};
    sampler_reset();
    for (uint64_t i = 0; i < MB; i++) {
        for (size_t n = 0; n < 3; n++)
            if (i % (sites[n].size / 256) == 0)
                allocate(&sites[n]);
        if (i % 4096 == 0)
            sampler_tick(100 * MILLISECOND);
    }
    for (size_t n = 0; n < 3; n++)
        assert_in_range(sites[n].weight, sites[n].bytes * 0.94, sites[n].bytes * 1.06);
}

static void a_busy_site_is_sampled_less_and_the_others_are_not(void **state)
{
    site busy = {.size = 100000}, quiet = {.size = MB};
    sampler_reset();
    for (int tick = 0; tick < 200; tick++) { // ten seconds at 10 GB a second
        for (int i = 0; i < 5000; i++)
            allocate(&busy);
        allocate(&quiet);
        sampler_tick(50 * MILLISECOND);
    }
    assert_int_equal(quiet.weight, quiet.bytes);
    assert_int_equal(quiet.samples, 200);
    assert_in_range(busy.samples, 2000, 10000); // of a million blocks
    assert_in_range(busy.weight, busy.bytes * 0.93, busy.bytes * 1.07);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_is_held_from_its_sampling_to_its_free),
        cmocka_unit_test(a_full_table_of_blocks_refuses),
        cmocka_unit_test(threads_share_a_bucket),
        cmocka_unit_test(ranges_match_a_table_of_pages),
        cmocka_unit_test(full_ranges_still_lose_what_is_unmapped),
        cmocka_unit_test(the_log_keeps_each_threads_order_and_says_when_it_overflows),
        cmocka_unit_test(totals_are_right_for_any_size),
        cmocka_unit_test(a_busy_site_is_sampled_less_and_the_others_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
