// What callbacks on different threads share: the log's limiter, and the table of installed IL
// bodies.
#include "kit/base/log.h"
#include "kit/il/installed_bodies.h"
#include "together.h"

enum {
    ROUNDS = 2500
};

static atomic_uint lines, mistakes;

static void count_line(const char *line)
{
    lines++;
}

static void *fail_often(void *failures)
{
    static const cameo_profiler profiler = {.log = count_line};
    for (int i = 0; i < ROUNDS; i++) {
        cameo_scope s;
        cameo_scope_open(&s);
        cameo__end_callback(&profiler, "callback", failures, &s, CAMEO_E_FAIL);
    }
    return NULL;
}

static void failures_on_many_threads_are_each_counted_once(void **state)
{
    cameo__failures failures = 0;
    together_join(together_start(fail_often, &failures));
    assert_int_equal(failures, 10000);
    assert_int_equal(lines, 7); // 1, 2, 3, 10, 100, 1,000 and 10,000
}

static void *enter_bodies(void *entered)
{
    static const char bodies[ROUNDS];
    for (uint32_t i = 0; i < ROUNDS; i++) {
        cameo_module_id module = {1};
        cameo_method_def method = {i};
        cameo_il_map map = {.old_offset = i};
        cameo__il_lock();
        const il_installed_body *entry = cameo__il_find_installed(module, method, &bodies[i]);
        if (!entry) {
            entry =
                cameo__il_add_installed(module, method, &bodies[i], (cameo_il_map_list){&map, 1});
            ++*(size_t *)entered;
        }
        cameo__il_unlock();
        mistakes += !entry || entry->map_count != 1 || entry->map[0].old_offset != i;
    }
    return NULL;
}

static void a_body_is_added_once_and_read_unlocked_while_the_table_grows(void **state)
{
    size_t entered = 0;
    together_join(together_start(enter_bodies, &entered));
    assert_int_equal(entered, ROUNDS);
    assert_int_equal(mistakes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(failures_on_many_threads_are_each_counted_once),
        cmocka_unit_test(a_body_is_added_once_and_read_unlocked_while_the_table_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
