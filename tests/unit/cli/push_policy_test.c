// When a push is sent again, and when it is made smaller.
#include "cli/base/system.h"
#include "cli/record/push_policy.h"
#include "unit.h"

enum {
    SIZE = 1 << 20
};

static void delays_grow_to_a_limit_and_follow_retry_after(void **state)
{
    record_push_policy policy = {0};
    for (unsigned i = 0; i < 100; i++) {
        uint64_t limit = i < 7 ? CLI_SECOND / 4 << i : 30 * CLI_SECOND;
        record_push_back_off(&policy, 0);
        assert_in_range(policy.next_try - policy.not_before, limit / 2, limit);
    }
    uint64_t before = cli_now_ns();
    record_push_back_off(&policy, UINT64_MAX);
    assert_in_range(policy.not_before - 300 * CLI_SECOND, before, cli_now_ns());
}

static void a_size_becomes_the_limit_only_once_it_is_accepted(void **state)
{
    record_push_policy policy = {0};
    assert_int_equal(record_push_smaller_size(&policy, SIZE, 500, 0), 0);
    assert_int_equal(record_push_smaller_size(&policy, 1000, 413, 0), 0);
    assert_int_equal(record_push_smaller_size(&policy, SIZE, 413, 0), SIZE / 2);
    assert_int_equal(record_push_size_limit(&policy, SIZE), 0);
    record_push_accepted(&policy,
                         &(pyroscope_request){.profile_size = SIZE / 2, .was_shrunk = true});
    assert_int_equal(record_push_size_limit(&policy, SIZE), SIZE / 2);
    assert_int_equal(record_push_size_limit(&policy, SIZE / 2), 0);
}

static void an_accepted_size_is_throttled_more_often_before_it_is_halved(void **state)
{
    record_push_policy policy = {0};
    assert_int_equal(record_push_smaller_size(&policy, SIZE, 429, 2), SIZE / 2);
    record_push_accepted(&policy, &(pyroscope_request){.profile_size = SIZE});
    assert_int_equal(record_push_smaller_size(&policy, SIZE, 429, 7), 0);
    assert_int_equal(record_push_smaller_size(&policy, SIZE, 429, 8), SIZE / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(delays_grow_to_a_limit_and_follow_retry_after),
        cmocka_unit_test(a_size_becomes_the_limit_only_once_it_is_accepted),
        cmocka_unit_test(an_accepted_size_is_throttled_more_often_before_it_is_halved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
