// Which of several boxes is taken for the running one.
#include "agent/async/rival_boxes.h"

#include "unit.h"

enum {
    UNKNOWN_METHOD,
    HELPER,
    CALLER,
    IN_DOUBT = 2
};

static const rival_box resumed = {HELPER, .is_running = true, .is_at_anchor = true};

// The index of the one that is chosen, which must not depend on their order.
static size_t choose(rival_box first, rival_box second)
{
    size_t chosen = rival_boxes_choose((rival_box[]){first, second}, 2);
    assert_int_equal(rival_boxes_choose((rival_box[]){second, first}, 2),
                     chosen == IN_DOUBT ? IN_DOUBT : 1 - chosen);
    return chosen;
}

static void a_stale_box_of_another_method_loses(void **state)
{
    assert_int_equal(choose(resumed, (rival_box){CALLER, .is_at_anchor = true}), 0);
    assert_int_equal(choose(resumed, (rival_box){CALLER, .is_running = true}), 0);
}

static void a_box_that_may_be_of_the_same_method_loses_only_with_no_evidence(void **state)
{
    for (uint32_t method = UNKNOWN_METHOD; method <= HELPER; method++) {
        assert_int_equal(choose(resumed, (rival_box){.method = method}), 0);
        assert_int_equal(choose(resumed, (rival_box){method, .is_running = true}), IN_DOUBT);
        assert_int_equal(choose(resumed, (rival_box){method, .is_at_anchor = true}), IN_DOUBT);
    }
}

static void the_method_that_resumed_it_is_never_chosen(void **state)
{
    rival_box outer = resumed;
    outer.is_outer = true;
    assert_int_equal(choose((rival_box){.method = HELPER}, outer), 0);
    assert_int_equal(choose(outer, outer), IN_DOUBT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_box_of_another_method_loses),
        cmocka_unit_test(a_box_that_may_be_of_the_same_method_loses_only_with_no_evidence),
        cmocka_unit_test(the_method_that_resumed_it_is_never_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
