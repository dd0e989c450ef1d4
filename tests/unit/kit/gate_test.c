// The gate between calls and suspensions: each excludes the other, and neither starves.
#include "kit/base/gate.h"
#include "kit/base/os.h"
#include "together.h"

enum {
    ROUNDS = 200
};

static cameo__gate gate;
static atomic_bool paused;
static atomic_uint finished, mistakes;

static void *call_often(void *unused)
{
    for (int i = 0; i < ROUNDS; i++) {
        if (!cameo__gate_enter(&gate)) {
            mistakes++;
            break;
        }
        mistakes += paused;
        cameo__sleep_briefly();
        mistakes += paused;
        cameo__gate_leave(&gate);
    }
    finished++;
    return NULL;
}

static void calls_get_in_between_suspensions_that_follow_at_once(void **state)
{
    cameo__gate_close(&gate);
    together all = together_start(call_often, NULL);
    while (finished < TOGETHER) {
        paused = true;
        cameo__sleep_briefly();
        paused = false;
        cameo__gate_open(&gate);
        cameo__gate_close(&gate);
    }
    together_join(all);
    assert_int_equal(mistakes, 0);
}

static void a_try_fails_only_while_the_gate_is_closed(void **state)
{
    cameo__gate one = {0};
    cameo__gate_close(&one);
    assert_false(cameo__gate_try_enter(&one));
    cameo__gate_open(&one);
    assert_true(cameo__gate_try_enter(&one));
    assert_true(cameo__gate_try_enter(&one));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_get_in_between_suspensions_that_follow_at_once),
        cmocka_unit_test(a_try_fails_only_while_the_gate_is_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
