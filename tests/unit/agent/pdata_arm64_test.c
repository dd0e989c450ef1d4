// arm64 unwind codes, on frames laid out by hand.
#include "agent/unwind/pdata.h"
#include "unit.h"

enum {
    FP = 29,
    LR = 30,
    SP = 31,
    START = 0x1000,
};

static unwind_bounds bounds;

// Registers that have been saved hold 1; the others hold their own number.
static void check(const uint8_t *info, size_t size, size_t instruction, const uintptr_t *sp,
                  uintptr_t fp, uint32_t saved, const uintptr_t *caller_sp)
{
    cursor c = {info, 0, size, false};
    assert_int_equal(pdata_info_size(c), size);
    pdata_function function = {START, START + pdata_function_size(NULL, c), c, 0};
    cpu_state state = {.pc = START + 4 * instruction, .interrupted = true, .bounds = &bounds};
    for (size_t i = 19; i <= LR; i++)
        state.registers[i] = saved >> i & 1 ? 1 : i;
    state.registers[FP] = fp ? fp : state.registers[FP];
    state.registers[SP] = (uintptr_t)sp;
    assert_true(pdata_step(&function, &state));
    for (size_t i = 19; i <= LR; i++)
        assert_int_equal(state.registers[i], i);
    assert_int_equal(state.pc, LR);
    assert_int_equal(state.registers[SP], (uintptr_t)caller_sp);
}

#define FRAME (3U << FP)
#define PAIR (3U << 19)

static void steps_from_every_instruction(void **unused)
{
    (void)unused;
    // 0 stp fp, lr, [sp, -32]!    3 the body               5 ldp fp, lr, [sp], 32
    // 1 stp x19, x20, [sp, 16]    4 ldp x19, x20, [sp, 16] 6 ret
    // 2 mov fp, sp                                         7 more body
    static const uint8_t info[] = {8,    0,    0x40, 0x10, 4,    0, 0x40, 0,
                                   0xe1, 0xc8, 0x02, 0x83, 0xe4, 0, 0,    0};
    const uintptr_t stack[] = {0, 0, FP, LR, 19, 20, 0};
    const uintptr_t *frame = stack + 2;
    const uintptr_t *top = stack + 6;
    check(info, sizeof info, 0, top, 0, 0, top);
    check(info, sizeof info, 1, frame, 0, FRAME, top);
    check(info, sizeof info, 2, frame, 0, FRAME | PAIR, top);
    check(info, sizeof info, 3, stack, (uintptr_t)frame, FRAME | PAIR, top);
    check(info, sizeof info, 4, frame, 0, FRAME | PAIR, top);
    check(info, sizeof info, 5, frame, 0, FRAME, top);
    check(info, sizeof info, 6, top, 0, 0, top);
    check(info, sizeof info, 7, stack, (uintptr_t)frame, FRAME | PAIR, top);
}

static void reads_a_funclet_with_one_epilog(void **unused)
{
    (void)unused;
    // 0 stp x19, x20, [sp, -32]!   2 sub sp, sp, 32   3 stp fp, lr, [sp, 16]   4 the body
    // 1 stp x21, x22, [sp, 16]     5 to 8 undo these, and 9 returns
    static const uint8_t info[] = {10, 0, 0x20, 0x10, 0x42, 0x02, 0xe6, 0x24, 0xe4, 0, 0, 0};
    const uintptr_t stack[] = {0, 0, FP, LR, 19, 20, 21, 22, 0};
    const uintptr_t *top = stack + 8;
    check(info, sizeof info, 1, stack + 4, 0, PAIR, top);
    check(info, sizeof info, 4, stack, 0, FRAME | PAIR | PAIR << 2, top);
    check(info, sizeof info, 6, stack, 0, PAIR | PAIR << 2, top);
    check(info, sizeof info, 8, stack + 4, 0, PAIR, top);
    check(info, sizeof info, 9, top, 0, 0, top);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_from_every_instruction),
        cmocka_unit_test(reads_a_funclet_with_one_epilog),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
