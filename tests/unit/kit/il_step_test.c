// The stepper: general forms, each kind of operand, and what it refuses.
#include "unit.h"

#include <cameo/il_step.h>

#define CODE(text) ((cameo_bytes){(const uint8_t *)(text), sizeof(text) - 1})

static cameo_il_step step(cameo_bytes code, uint32_t offset, cameo_il_opcode opcode)
{
    cameo_il_step_result read = cameo_il_step_at(code, offset);
    assert_true(cameo_succeeded(read.hr));
    assert_int_equal(read.value.opcode, opcode);
    assert_int_equal(read.value.next_offset, code.size);
    return read.value;
}

static void operands_come_in_general_form(void **state)
{
    assert_int_equal(step(CODE("\x04"), 0, CAMEO_IL_LDARG).integer, 2);
    assert_int_equal(step(CODE("\xfe\x0c\x01\x01"), 0, CAMEO_IL_LDLOC).integer, 257);
    assert_int_equal(step(CODE("\x1f\xfb"), 0, CAMEO_IL_LDC_I4).integer, -5);
    assert_true(step(CODE("\x22\0\0\xc0\x3f"), 0, CAMEO_IL_LDC_R4).real32 == 1.5F);
    assert_true(step(CODE("\x23\0\0\0\0\0\0\xf8\x3f"), 0, CAMEO_IL_LDC_R8).real64 == 1.5);
    assert_int_equal(step(CODE("\x28\x07\0\0\x06"), 0, CAMEO_IL_CALL).token.value, 0x06000007);
    assert_int_equal(step(CODE("\0\0\x2b\xfd"), 2, CAMEO_IL_BR).integer, 1);
    assert_int_equal(step(CODE("\x45\2\0\0\0\0\0\0\0\0\0\0\0"), 0, CAMEO_IL_SWITCH).integer, 2);
}

static void what_is_not_a_whole_instruction_is_refused(void **state)
{
    const cameo_bytes bad[] = {CODE(""),         CODE("\x24"),       CODE("\xfe"),
                               CODE("\xfe\x1f"), CODE("\x20\0\0\0"), CODE("\x45\xff\xff\xff\xff")};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_true(cameo_hr_equal(cameo_il_step_at(bad[i], 0).hr, CAMEO_E_INVALIDPROGRAM));
    assert_true(cameo_failed(cameo_il_step_at(CODE("\x2a"), UINT32_MAX).hr));
}

static void the_code_lies_between_the_header_and_the_rest(void **state)
{
    const cameo_bytes fat = CODE("\x0b\x30\x08\0\1\0\0\0\0\0\0\0\x2a\0\0\0");
    assert_ptr_equal(cameo_il_find_code(fat).value.data, fat.data + 12);
    assert_int_equal(cameo_il_find_code(fat).value.size, 1);
    assert_int_equal(cameo_il_find_code(CODE("\x0a\0\x2a")).value.size, 2);
    assert_true(cameo_hr_equal(cameo_il_find_code(CODE("\x0a\0")).hr, CAMEO_E_INVALIDPROGRAM));
    assert_true(cameo_failed(cameo_il_find_code((cameo_bytes){0}).hr));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operands_come_in_general_form),
        cmocka_unit_test(what_is_not_a_whole_instruction_is_refused),
        cmocka_unit_test(the_code_lies_between_the_header_and_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
