// x64 unwind codes and epilogs, on frames laid out by hand.
#include "agent/unwind/pdata.h"
#include "unit.h"

enum {
    RBX = 3,
    RBP = 6,
    RSP = 7,
    R15 = 15,
};

static const uint8_t code[] = {
    0x55,                            //  0 push rbp
    0x41, 0x57,                      //  1 push r15
    0x48, 0x83, 0xec, 0x18,          //  3 sub rsp, 24
    0xff, 0xe0,                      //  7 jmp rax, for a switch
    0xe9, 0xf9, 0xff, 0xff, 0xff,    //  9 jmp 7
    0x48, 0x83, 0xc4, 0x18,          // 14 add rsp, 24
    0x41, 0x5f,                      // 18 pop r15
    0x5d,                            // 20 pop rbp
    0xc3,                            // 21 ret
    0x48, 0xff, 0xe0,                // 22 a tail call by register
    0xe9, 0x00, 0x01, 0x00, 0x00,    // 25 a direct one
    0xff, 0x25, 0,    0,    0,    0, // 30 one through a cell
};
static const uint8_t info[] = {1, 7, 3, 0, 7, 0x22, 3, 0xf0, 1, 0x50};

static unwind_bounds bounds;

static cpu_state step_from(size_t offset, const uintptr_t *sp, const uint8_t *codes, size_t size,
                           uintptr_t rbp)
{
    uintptr_t start = (uintptr_t)code;
    pdata_function function = {start, start + sizeof code, {codes, 0, size, false}, 0};
    cpu_state state = {.pc = start + offset, .interrupted = true, .bounds = &bounds};
    state.registers[RSP] = (uintptr_t)sp;
    state.registers[RBP] = rbp;
    state.registers[R15] = 15;
    assert_true(pdata_step(&function, &state));
    return state;
}

static void steps_from_every_instruction(void **unused)
{
    (void)unused;
    const uintptr_t stack[] = {0, 0, 0, 15, 5, 0xca11, 0};
    static const struct {
        size_t offset, words;
    } places[] = {{0, 0},  {1, 1},  {3, 2},  {7, 5},  {9, 5},  {14, 5},
                  {18, 2}, {20, 1}, {21, 0}, {22, 0}, {25, 0}, {30, 0}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        size_t words = places[i].words;
        cpu_state s =
            step_from(places[i].offset, stack + 5 - words, info, sizeof info, words ? 9 : 5);
        assert_int_equal(s.pc, 0xca11);
        assert_int_equal(s.registers[RSP], (uintptr_t)(stack + 6));
        assert_int_equal(s.registers[RBP], 5);
        assert_int_equal(s.registers[R15], 15);
    }
}

static void finds_the_frame_under_a_stackalloc(void **unused)
{
    (void)unused;
    // push rbp; sub rsp, 256; mov [rsp + 8], rbx; lea rbp, [rsp + 256]
    static const uint8_t codes[] = {1, 7,    8, 0xf5, 7, 0x0b, 16, 0, 0, 0,
                                    5, 0x34, 1, 0,    3, 0x01, 32, 0, 1, 0x50};
    const uintptr_t stack[50] = {[11] = 3, [42] = 5, [43] = 0xca11};
    cpu_state s = step_from(7, stack, codes, sizeof codes, (uintptr_t)(stack + 42));
    assert_int_equal(s.pc, 0xca11);
    assert_int_equal(s.registers[RBX], 3);
    assert_int_equal(s.registers[RBP], 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_from_every_instruction),
        cmocka_unit_test(finds_the_frame_under_a_stackalloc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
