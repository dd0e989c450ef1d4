#include "agent/unwind/unwind_cache.h"

#include "random.h"
#include "unit.h"

#include <pthread.h>

static const code_entry library = {.kind = CODE_LIBRARY};

static cached_step step_at(uintptr_t pc)
{
    rng r = {pc};
    return (cached_step){.frame = {rng_next(&r)}, .size = (int)rng_below(&r, 100000)};
}

typedef struct {
    rng random;
    size_t right, wrong;
} reader;

static void *look_up_many(void *argument)
{
    reader *r = argument;
    for (int i = 0; i < 200000; i++) {
        uintptr_t pc = rng_below(&r->random, 10000);
        cached_step expected = step_at(pc), found;
        if (!unwind_cache_find(pc, &found))
            unwind_cache_store(&library, pc, &expected);
        else if (found.frame.bits == expected.frame.bits && found.size == expected.size)
            r->right++;
        else
            r->wrong++;
    }
    return NULL;
}

static void threads_that_contend_for_lines_get_the_right_step_or_none(void **state)
{
    reader readers[] = {{.random = {1}}, {.random = {2}}};
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, look_up_many, &readers[0]), 0);
    look_up_many(&readers[1]);
    pthread_join(other, NULL);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(readers[i].wrong, 0);
        assert_true(readers[i].right > 20000);
    }
}

static code_entry *add_and_keep(code_kind kind, uintptr_t start)
{
    code_entry *code = code_entry_new(kind, start, 64, 0);
    assert_int_not_equal(code_index_add(code), 0);
    unwind_cache_store(code, start + 8, &(cached_step){.kind = kind});
    return code;
}

static void a_step_does_not_outlive_its_code(void **state)
{
    enum {
        JITTED = 0x100000,
        DYNAMIC = 0x200000
    };
    cached_step found;
    assert_true(code_index_open());
    add_and_keep(CODE_JITTED, JITTED);
    code_entry *dynamic = add_and_keep(CODE_DYNAMIC, DYNAMIC);
    assert_true(unwind_cache_find(DYNAMIC + 8, &found));

    code_index_remove(DYNAMIC, 0);
    assert_false(unwind_cache_find(DYNAMIC + 8, &found));
    unwind_cache_store(dynamic, DYNAMIC + 8,
                       &(cached_step){.kind = CODE_DYNAMIC}); // by a late walk
    assert_false(unwind_cache_find(DYNAMIC + 8, &found));

    assert_true(unwind_cache_find(JITTED + 8, &found));
    code_index_close();
    assert_false(unwind_cache_find(JITTED + 8, &found));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_contend_for_lines_get_the_right_step_or_none),
        cmocka_unit_test(a_step_does_not_outlive_its_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
