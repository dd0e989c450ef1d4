// Scopes, results and list loops.
#include "random.h"
#include "unit.h"

#include <cameo.h>
#include <string.h>

static char released[16];

static void release(void *letter)
{
    released[strlen(released)] = *(const char *)letter;
}

static void cleanups_run_newest_first(void **state)
{
    (void)state;
    cameo_scope s;
    cameo_scope_open(&s);
    assert_true(cameo_succeeded(cameo_scope_defer(&s, release, "a")));
    cameo_mark mark = cameo_scope_mark(&s);
    for (int round = 0; round < 2; round++) {
        assert_true(cameo_succeeded(cameo_scope_defer(&s, release, "b")));
        assert_non_null(cameo_scope_alloc(&s, 100000));
        assert_true(cameo_succeeded(cameo_scope_defer(&s, release, "c")));
        cameo_scope_reset(&s, mark);
    }
    assert_string_equal(released, "cbcb");
    cameo_scope_close(&s);
    cameo_scope_close(&s);
    assert_string_equal(released, "cbcba");
}

static void allocations_are_aligned_and_apart(void **state)
{
    (void)state;
    rng r = {1};
    cameo_scope s;
    cameo_scope_open(&s);
    struct {
        unsigned char *data;
        size_t size;
        cameo_mark before;
    } live[200];
    size_t count = 0;
    for (int step = 0; step < 5000; step++) {
        if (count == 200 || (count > 0 && rng_below(&r, 40) == 0)) {
            count = rng_below(&r, count);
            cameo_scope_reset(&s, live[count].before);
        }
        live[count].before = cameo_scope_mark(&s);
        live[count].size = rng_below(&r, (size_t)1 << rng_below(&r, 17));
        live[count].data = cameo_scope_alloc(&s, live[count].size);
        assert_non_null(live[count].data);
        assert_int_equal((uintptr_t)live[count].data % 16, 0);
        memset(live[count].data, (int)count, live[count].size);
        size_t other = rng_below(&r, ++count);
        for (size_t i = 0; i < live[other].size; i += 1 + i / 4)
            assert_int_equal(live[other].data[i], other);
    }
    cameo_scope_close(&s);
}

static void impossible_sizes_are_refused(void **state)
{
    (void)state;
    cameo_scope s;
    cameo_scope_open(&s);
    assert_null(cameo_scope_alloc(&s, SIZE_MAX));
    assert_null(cameo_scope_alloc_array(&s, SIZE_MAX / 2 + 2, 2));
    cameo_scope_close(&s);
}

static cameo_hr add_until(cameo_u32_list_result numbers, uint32_t stop, uint32_t *sum)
{
    CAMEO_FOR_EACH (cameo_u32, n, CAMEO_TRY(((void)(*sum += 100), numbers))) {
        if (n == 2)
            continue;
        if (n == stop)
            break;
        *sum += n;
    }
    return CAMEO_OK;
}

static void a_list_is_evaluated_once_and_loops_as_c_does(void **state)
{
    (void)state;
    cameo_u32_list_result numbers = {CAMEO_S_FALSE, {(const uint32_t[]){1, 2, 3, 4, 5}, 5}};
    uint32_t sum = 0;
    assert_true(cameo_succeeded(add_until(numbers, 4, &sum)));
    assert_int_equal(sum, 104);
    assert_true(cameo_succeeded(add_until(numbers, 9, &sum)));
    assert_int_equal(sum, 217);
    cameo_hr hr = add_until((cameo_u32_list_result){.hr = CAMEO_E_LIMIT}, 0, &sum);
    assert_string_equal(cameo_hr_name(hr), "CAMEO_E_LIMIT");
}

static void a_call_without_a_runtime_fails_with_empty_values(void **state)
{
    (void)state;
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_module_info_result module = cameo_get_module_info(&s, (cameo_module_id){1});
    assert_true(cameo_hr_equal(module.hr, CAMEO_E_NOT_LOADED));
    assert_string_equal(module.value.name, "");
    cameo_metadata md = cameo_get_module_metadata(&s, (cameo_module_id){1}).value;
    assert_true(cameo_hr_equal(cameo_md_enum_type_defs(&s, md).hr, CAMEO_E_POINTER));
    assert_string_equal(cameo_hr_name(CAMEO_HR(0x80131351)), "CORPROF_E_DATAINCOMPLETE");
    assert_string_equal(cameo_hr_name(CAMEO_HR(0x81234567)), "unknown status");
    assert_string_equal(cameo_hr_message(CAMEO_OK), "success");
    assert_string_equal(cameo_hr_message(CAMEO_E_WRONG_TYPE), "the value is of another type");
    assert_string_equal(cameo_hr_message(CAMEO_HR(0x81234567)),
                        "the kit does not know this status");
    cameo_scope_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cleanups_run_newest_first),
        cmocka_unit_test(allocations_are_aligned_and_apart),
        cmocka_unit_test(impossible_sizes_are_refused),
        cmocka_unit_test(a_list_is_evaluated_once_and_loops_as_c_does),
        cmocka_unit_test(a_call_without_a_runtime_fails_with_empty_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
