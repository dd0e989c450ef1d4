// Which statements are no more than one call, and that any bytes are outlined within bounds.
#include "agent/code/il_outline.h"

#include "random.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#define CALL "\x28\x01\x00\x00\x06"

static il_outline outline(const uint8_t *body, size_t size)
{
    il_outline counted = {0};
    il_outline_read(body, size, &counted);
    il_outline filled = {.calls = calloc(counted.call_count + 1, sizeof(il_call)),
                         .statements = calloc(counted.statement_count + 1, sizeof(il_statement))};
    il_outline_read(body, size, &filled);
    assert_int_equal(filled.call_count, counted.call_count);
    assert_int_equal(filled.statement_count, counted.statement_count);
    return filled;
}

static il_statement last_statement(const char *code, size_t size)
{
    uint8_t body[64] = {(uint8_t)(size << 2 | 2)};
    memcpy(body + 1, code, size);
    il_outline il = outline(body, size + 1);
    il_statement last = il.statements[il.statement_count - 1];
    free(il.calls);
    free(il.statements);
    return last;
}

#define LAST(code) last_statement(code, sizeof(code) - 1)

static void a_sole_call_is_recognised(void **state)
{
    assert_true(LAST("\x02" CALL "\x2a").sole_call);              // return F(a)
    assert_true(LAST("\x06\x02" CALL "\x58\x0a").sole_call);      // v += F(a)
    assert_true(LAST("\x06\x02" CALL "\x32\x00").sole_call);      // if (v < F(a))
    assert_false(LAST("\x02" CALL CALL "\x0a").sole_call);        // v = F(F(a))
    assert_false(LAST("\x02\x03\x5b" CALL "\x0a").sole_call);     // v = F(a / b)
    assert_false(LAST("\x02" CALL "\x06\x17\x58\x0a").sole_call); // F(a); v++
    assert_false(LAST("\x73\x01\x00\x00\x06\x0a").sole_call);     // v = new T()
}

static void a_statement_knows_its_start_and_what_it_reads(void **state)
{
    assert_true(LAST("\x16\x13\x00\x06" CALL "\x0b").reads_last_store);         // v = 0; w = F(v)
    assert_false(LAST("\x16\x0a\x02" CALL "\x0b").reads_last_store);            // v = 0; w = F(a)
    assert_int_equal(LAST("\x02\x45\x01\0\0\0\x28\x28\x28\x28\x2a").start, 10); // after a switch
}

static void any_bytes_are_outlined_in_order(void **state)
{
    rng r = {9};
    for (int round = 0; round < 30000; round++) {
        size_t size = 1 + rng_below(&r, 64);
        uint8_t *body = malloc(size);
        rng_fill(&r, body, size);
        if (round % 4)
            body[0] = (uint8_t)((size - 1) << 2 | 2);
        il_outline il = outline(body, size);
        for (size_t i = 0; i < il.statement_count; i++) {
            assert_true(il.statements[i].sole_call <= il.call_count);
            assert_true(i ? il.statements[i].start > il.statements[i - 1].start
                          : !il.statements[i].reads_last_store);
        }
        free(il.calls);
        free(il.statements);
        free(body);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sole_call_is_recognised),
        cmocka_unit_test(a_statement_knows_its_start_and_what_it_reads),
        cmocka_unit_test(any_bytes_are_outlined_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
