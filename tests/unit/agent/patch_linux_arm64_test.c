// Detours in arm64 code that is made here, and then run.
#include "agent/nativemem/patch.h"
#include "unit.h"

#include <string.h>
#include <sys/mman.h>

enum {
    WORDS = 5,
    MARK = 1000000
};

#define ADD 0x8b010000 // add x0, x0, x1
#define RET 0xd65f03c0
#define RETURN_7 0xd28000e0, RET

typedef uint64_t function(uint64_t a, uint64_t b);

static uint64_t handler(uint64_t a, uint64_t b, uint64_t c, uint64_t d, uint64_t e, const patch *p)
{
    return MARK + ((function *)p->plan.original)(a, b);
}

static detour_function place(const uint32_t code[WORDS])
{
    size_t size = WORDS * sizeof *code;
    char *page = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(page, code, size);
    mprotect(page, size, PROT_READ | PROT_EXEC);
    __builtin___clear_cache(page, page + size);
    uintptr_t start = (uintptr_t)page;
    return (detour_function){start, start + size, start, start + size, .arguments = 2};
}

static void each_kind_of_first_instruction_gives_the_same_result(void **state)
{
    static const uint32_t functions[][WORDS] = {
        {ADD, RET},
        {0xd503245f, ADD, RET},             // bti c
        {0xd503233f, ADD, 0xd50323bf, RET}, // paciasp, autiasp
        {0xb4000060, ADD, RET, RETURN_7},   // cbz x0
        {0x37000060, ADD, RET, RETURN_7},   // tbnz x0, 0
        {0x14000003, ADD, RET, RETURN_7},   // b
        {0x30ffffe0, RET},                  // adr x0, backwards
        {0xd0ffffe0, RET},                  // adrp x0, backwards
        {0xd53bd040, RET},                  // mrs x0, tpidr_el0
    };
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        detour_function f = place(functions[i]);
        function *run = (function *)f.start;
        uint64_t expected[] = {run(0, 2), run(1, 2)};
        patch hook;
        assert_true(patch_prepare(&hook, &f, (uintptr_t)handler, &hook));
        assert_int_equal(patch_apply(&hook), 0);
        assert_int_equal(run(0, 2), MARK + expected[0]);
        assert_int_equal(run(1, 2), MARK + expected[1]);
        assert_int_equal(patch_remove(&hook), 0);
        assert_memory_equal((void *)f.start, functions[i], sizeof functions[i]);
    }
}

static void what_cannot_be_moved_is_refused(void **state)
{
    static const uint32_t functions[][WORDS] = {
        {0x58000040, RET},             // ldr x0 from a literal
        {0x94000002, RET, RET},        // bl
        {0xd4200000, RET},             // brk
        {0xd503237f, ADD, RET},        // pacibsp
        {0xd503233f, ADD, 0x17ffffff}, // a loop to after paciasp
    };
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        detour_function f = place(functions[i]);
        assert_false(detour_plan(&f, &(detour){0}));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_first_instruction_gives_the_same_result),
        cmocka_unit_test(what_cannot_be_moved_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
