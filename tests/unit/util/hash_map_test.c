// The hash map, and through it the hash table, against a plain array.
#include "util/hash_map.h"

#include "random.h"
#include "unit.h"

static void any_changes_agree_with_an_array(void **state)
{
    rng r = {1};
    for (int round = 0; round < 300; round++) {
        uint64_t model[200] = {0};
        size_t keys = 1 + rng_below(&r, 200), shift = rng_below(&r, 56);
        hash_map map = {0};
        for (int step = 0; step < 600; step++) {
            size_t n = rng_below(&r, keys), count = 0;
            uint64_t value = rng_below(&r, 3) ? rng_next(&r) : 0;
            if (value && rng_below(&r, 2)) {
                model[n] = model[n] ? model[n] : value;
                assert_int_equal(hash_map_add(&map, (uint64_t)n << shift, value)->value, model[n]);
            } else {
                assert_true(hash_map_set(&map, (uint64_t)n << shift, model[n] = value));
            }
            for (n = 0; n < keys; count += model[n++] != 0)
                assert_int_equal(hash_map_get(&map, (uint64_t)n << shift), model[n]);
            assert_int_equal(map.count, count);
            assert_true(map.count <= map.capacity / 2);
        }
        hash_map_clear(&map);
    }
}

static void a_cache_is_emptied_when_full(void **state)
{
    hash_map map = {0};
    for (uint64_t key = 1; key <= 131072; key++)
        hash_map_cache(&map, key * 16, key);
    for (uint64_t key = 1; key <= 131072; key++)
        assert_int_equal(hash_map_get(&map, key * 16), key);
    assert_int_equal(map.capacity * sizeof(hash_pair), 4 << 20);
    hash_map_cache(&map, 7, 8);
    assert_int_equal(hash_map_get(&map, 7), 8);
    assert_int_equal(map.count, 1);
    hash_map_clear(&map);
}

static void the_hash_of_bytes_is_fnv_1a(void **state)
{
    assert_int_equal(hash_bytes(hash_bytes(HASH_BYTES_START, "foo", 3), "bar", 3),
                     0x85944171f73967e8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_changes_agree_with_an_array),
        cmocka_unit_test(a_cache_is_emptied_when_full),
        cmocka_unit_test(the_hash_of_bytes_is_fnv_1a),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
