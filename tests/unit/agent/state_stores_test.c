// Which IL stores a constant in a field, and that any bytes are read within bounds.
#include "agent/async/state_stores.h"

#include "random.h"
#include "unit.h"

#include <stdlib.h>

#define STFLD "\x7d\x01\x00\x00\x04"
#define CODE(text) ((cameo_bytes){(const uint8_t *)(text), sizeof(text) - 1})

static void expect_store(cameo_bytes code, int32_t value, uint32_t offset)
{
    state_store store = {0};
    assert_true(state_stores_next(code, &store));
    assert_int_equal(store.value, value);
    assert_int_equal(store.offset, offset);
    assert_int_equal(store.field.value, 0x04000001);
    assert_false(state_stores_next(code, &store));
}

static void each_compilers_store_is_found(void **state)
{
    expect_store(CODE("\x02\x17\x25\x0a" STFLD), 1, 4);           // this.state = local = 1
    expect_store(CODE("\x02\x1f\x2a" STFLD), 42, 3);              // this.state = 42
    expect_store(CODE("\x02\x06" STFLD "\x02\x15" STFLD), -1, 9); // the first stores a local
}

static void a_constant_that_went_elsewhere_is_not_stored(void **state)
{
    assert_false(state_stores_next(CODE("\x02\x06\x17\x0b" STFLD), &(state_store){0}));
    assert_false(state_stores_next(CODE("\x02\x06\x17\x58" STFLD), &(state_store){0}));
}

static void any_bytes_give_stores_in_order(void **state)
{
    static const uint8_t likely[] = {0x02, 0x17, 0x25, 0x0a, 0x7d};
    rng r = {13};
    size_t found = 0;
    for (int round = 0; round < 30000; round++) {
        size_t size = 1 + rng_below(&r, 64);
        uint8_t *code = malloc(size);
        for (size_t i = 0; i < size; i++)
            code[i] = rng_below(&r, 4) ? likely[rng_below(&r, sizeof likely)] : rng_below(&r, 256);
        uint32_t end = 0;
        for (state_store store = {0}; state_stores_next((cameo_bytes){code, size}, &store);
             found++) {
            assert_in_range(store.offset, end + 1, size - 5);
            assert_int_equal(code[store.offset], 0x7d);
            end = store.next_offset;
        }
        free(code);
    }
    assert_true(found > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_compilers_store_is_found),
        cmocka_unit_test(a_constant_that_went_elsewhere_is_not_stored),
        cmocka_unit_test(any_bytes_give_stores_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
