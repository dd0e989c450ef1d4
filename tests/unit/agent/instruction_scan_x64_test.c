// Stepping out of x64 code that has no tables, on frames laid out by hand.
#include "agent/unwind/instruction_scan.h"
#include "agent/unwind/instruction_x64.h"
#include "random.h"
#include "unit.h"

#include <stdalign.h>
#include <stdlib.h>

enum {
    RBP = 6,
    RSP = 7,
    CALLERS_RBP = 0xf00
};

// clang-format off
static const uint8_t code[512] = {
    0x55,                         //  0 push rbp
    0x41, 0x55,                   //  1 push r13
    0x48, 0x83, 0xec, 0x18,       //  3 sub rsp, 24
    0x48, 0xff, 0xc9,             //  7 dec rcx
    0x75, 0xfb,                   // 10 jne 7
    0x74, 0x08,                   // 12 je 22
    0x48, 0x83, 0xc4, 0x18,       // 14 add rsp, 24
    0x41, 0x5d,                   // 18 pop r13
    0x5d,                         // 20 pop rbp
    0xc3,                         // 21 ret
    0xe8, 0, 0, 0, 0,             // 22 call abort
    0xc3,                         // 27 the next function
    0xff, 0xd3,                   // 28 call *rbx
    0x89, 0xc7,                   // 30 mov edi, eax
    0xe8, 0, 0, 0, 0,             // 32 call exit
    0x48, 0x8d, 0x65, 0xf8,       // 37 lea rsp, [rbp-8]
    0x5b,                         // 41 pop rbx
    0xc9,                         // 42 leave
    0xff, 0xe0,                   // 43 jmp *rax
};
// clang-format on

static unwind_bounds bounds;

static cfi_result step_from(size_t offset, bool interrupted, const uintptr_t *sp, uintptr_t rbp,
                            cpu_state *caller)
{
    cpu_state state = {
        .pc = (uintptr_t)code + offset, .interrupted = interrupted, .bounds = &bounds};
    state.registers[RSP] = (uintptr_t)sp;
    state.registers[RBP] = rbp;
    *caller = state;
    return instruction_scan_step(&state, caller);
}

static void steps_from_every_instruction_and_is_not_fooled_by_old_addresses(void **unused)
{
    (void)unused;
    uintptr_t old = (uintptr_t)code + 27, caller_pc = (uintptr_t)code + 30;
    alignas(16) const uintptr_t stack[] = {old, old, old, old, CALLERS_RBP, caller_pc, 0};
    static const struct {
        size_t offset, words;
    } places[] = {{0, 0},  {1, 1},  {3, 2},  {7, 5},  {10, 5}, {12, 5}, {14, 5},
                  {18, 2}, {20, 1}, {21, 0}, {37, 5}, {41, 2}, {42, 1}, {43, 0}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        cpu_state caller;
        uintptr_t rbp = places[i].words ? (uintptr_t)&stack[4] : CALLERS_RBP;
        const uintptr_t *sp = &stack[5 - places[i].words];
        assert_int_equal(step_from(places[i].offset, true, sp, rbp, &caller), CFI_STEPPED);
        assert_int_equal(caller.pc, caller_pc);
        assert_int_equal(caller.registers[RSP], (uintptr_t)&stack[6]);
        assert_int_equal(caller.registers[RBP], CALLERS_RBP);
    }
    cpu_state caller;
    assert_int_equal(step_from(22, true, stack, 0, &caller), CFI_FAILED);
    assert_int_equal(step_from(27, false, stack, 0, &caller), CFI_FAILED);
    assert_int_equal(step_from(30, false, stack, 0, &caller), CFI_AT_ROOT);
}

static void decoding_any_bytes_stays_within_reach(void **unused)
{
    (void)unused;
    static const uint8_t prefixes[] = {0x66, 0xf3, 0x48, 0x0f};
    rng r = {7};
    uint8_t *bytes = malloc(X64_MAX_READ);
    assert_non_null(bytes);
    for (int round = 0; round < 100000; round++) {
        size_t prefixed = rng_below(&r, 12);
        for (size_t i = 0; i < X64_MAX_READ; i++)
            bytes[i] = i < prefixed ? prefixes[rng_below(&r, sizeof prefixes)]
                                    : (uint8_t)rng_below(&r, 256);
        assert_in_range(x64_decode(bytes).length, 0, X64_MAX_READ);
    }
    free(bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_from_every_instruction_and_is_not_fooled_by_old_addresses),
        cmocka_unit_test(decoding_any_bytes_stays_within_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
