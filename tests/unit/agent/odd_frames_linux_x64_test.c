// A frame that is found through a register that no cached step restores, as the loader's are.
#include "agent/code/libraries.h"
#include "agent/unwind/code_index.h"
#include "agent/unwind/unwind.h"
#include "unit.h"

// based_on_rbx(f) calls clobbers_rbx(f), which calls f.
void based_on_rbx(void (*f)(void));
__asm__(".text\n"
        "based_on_rbx:\n"
        "    .cfi_startproc\n"
        "    push %rbx; .cfi_def_cfa_offset 16; .cfi_offset rbx, -16\n"
        "    mov %rsp, %rbx; .cfi_def_cfa_register rbx\n"
        "    and $-64, %rsp\n"
        "    call clobbers_rbx\n"
        "    mov %rbx, %rsp; .cfi_def_cfa_register rsp\n"
        "    pop %rbx; .cfi_def_cfa_offset 8\n"
        "    ret\n"
        "    .cfi_endproc\n"
        "clobbers_rbx:\n"
        "    .cfi_startproc\n"
        "    push %rbx; .cfi_def_cfa_offset 16; .cfi_offset rbx, -16\n"
        "    xor %ebx, %ebx\n"
        "    call *%rdi\n"
        "    pop %rbx; .cfi_def_cfa_offset 8\n"
        "    ret\n"
        "    .cfi_endproc\n");

static code_frame frames[UNWIND_MAX_FRAMES];
static unwind_result result;

static void walk(void)
{
    result =
        unwind_here(UNWIND_FROM_CALLER, NULL, (unwind_output){frames, UNWIND_MAX_FRAMES, NULL});
}

static void the_walk_restarts_for_a_stale_register(void **state)
{
    void (*volatile plain_walk)(void) = walk;
    assert_true(code_index_open());
    libraries_refresh();
    plain_walk();
    uint32_t usual = result.count;
    for (int i = 0; i < 2; i++) { // deriving the cached steps, and then finding them
        based_on_rbx(walk);
        assert_int_equal(result.end, UNWIND_COMPLETE);
        assert_int_equal(result.count, usual + 2);
    }
    code_index_close();
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_walk_restarts_for_a_stale_register)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
