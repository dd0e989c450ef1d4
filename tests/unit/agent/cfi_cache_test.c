#include "agent/unwind/cfi_cache.h"

#include "random.h"
#include "unit.h"

#include <pthread.h>
#include <string.h>

static cfi_cache cache;

// Each address has a row of its own; some have too many rules, or values too large, to be kept.
static cfi_row row_at(uintptr_t pc)
{
    rng r = {pc};
    cfi_row row = {.cfa_register = (uint32_t)rng_below(&r, CPU_REGISTERS),
                   .cfa_offset = (int32_t)rng_next(&r),
                   .cfa_expression = rng_below(&r, 20) == 0};
    for (size_t n = rng_below(&r, 14); n > 0; n--) {
        size_t column = rng_below(&r, CPU_REGISTERS);
        row.rule[column] = (uint8_t)(CFI_UNDEFINED + rng_below(&r, CFI_IS_EXPRESSION));
        row.value[column] = (int32_t)rng_below(&r, 67000) - 33500;
    }
    return row;
}

typedef struct {
    rng random;
    size_t right, wrong;
} reader;

static void *look_up_many(void *argument)
{
    reader *r = argument;
    for (int i = 0; i < 200000; i++) {
        uintptr_t pc = rng_below(&r->random, 600);
        cfi_row expected = row_at(pc), found;
        uint8_t column;
        if (!cfi_cache_get(&cache, pc, &found, &column))
            cfi_cache_put(&cache, pc, &expected, (uint8_t)pc);
        else if (column == (uint8_t)pc && memcmp(&found, &expected, sizeof found) == 0)
            r->right++;
        else
            r->wrong++;
    }
    return NULL;
}

static void threads_that_fight_over_lines_get_the_right_row_or_none(void **state)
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_fight_over_lines_get_the_right_row_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
