// Detours in x64 code that is made here, and then run.
#include "agent/code/mappings.h"
#include "agent/nativemem/patch.h"
#include "random.h"
#include "together.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

enum {
    PAGE = 4096,
    MARK = 1000000
};

typedef uint64_t function(uint64_t a, uint64_t b);

typedef struct {
    const char *bytes;
    size_t size;
} code;

#define CODE(text) ((code){text, sizeof(text) - 1})

static uint8_t *page;
static patch hook;

// The functions here are not ones that a sanitizer knows.
__attribute__((no_sanitize("undefined"))) static uint64_t call(uintptr_t at, uint64_t a, uint64_t b)
{
    return ((function *)at)(a, b);
}

static uint64_t handler(uint64_t a, uint64_t b, uint64_t c, uint64_t d, uint64_t e, const patch *p)
{
    return MARK + call(p->plan.original, a, b);
}

static detour_function place(size_t offset, code c)
{
    if (!page)
        page = mmap(NULL, PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(page, PAGE, PROT_READ | PROT_WRITE);
    memset(page, 0xcc, PAGE);
    memcpy(page + offset, c.bytes, c.size);
    mprotect(page, PAGE, PROT_READ | PROT_EXEC);
    uintptr_t start = (uintptr_t)page;
    return (detour_function){start + offset, start + offset + c.size, start,
                             start + PAGE,   .arguments = 2,          .needs_every_call = true};
}

static void append(uint8_t **end, code c)
{
    memcpy(*end, c.bytes, c.size);
    *end += c.size;
}

// Each saves what it changes, if the caller needs that, and the last line mixes every register.
static code random_function(rng *r, uint8_t *buffer)
{
    const code steps[] = {
        CODE("\x48\x89\xfb"),             // mov %rdi, %rbx
        CODE("\x49\x89\xf4"),             // mov %rsi, %r12
        CODE("\x48\x89\xf7"),             // mov %rsi, %rdi
        CODE("\x48\x89\xde"),             // mov %rbx, %rsi
        CODE("\x48\x89\xf8"),             // mov %rdi, %rax
        CODE("\x48\x01\xfe"),             // add %rdi, %rsi
        CODE("\x48\xf7\xd8"),             // neg %rax
        CODE("\x48\x8d\x5e\x17"),         // lea 23(%rsi), %rbx
        CODE("\x41\x89\xfc"),             // mov %edi, %r12d
        CODE("\x48\x89\x3c\x24"),         // mov %rdi, (%rsp)
        CODE("\x48\x85\xff"),             // test %rdi, %rdi
        CODE("\x48\x81\xc3\x01\x01\0\0"), // add $257, %rbx
        CODE("\x48\x33\x05\0\0\0\0"),     // xor 0(%rip), %rax
    };
    uint8_t *end = buffer;
    if (rng_below(r, 2))
        append(&end, CODE("\xf3\x0f\x1e\xfa"));
    append(&end, CODE("\x53\x41\x54\x48\x83\xec\x08"    // push %rbx; push %r12; sub $8, %rsp
                      "\x31\xc0\x31\xdb\x45\x31\xe4")); // clear %rax, %rbx and %r12
    for (size_t n = rng_below(r, 9); n > 0; n--)
        append(&end, steps[rng_below(r, sizeof steps / sizeof *steps)]);
    append(&end, CODE("\x48\x8d\x84\x58\0\1\0\0\x4a\x8d\x04\xa0\x48\x8d\x04\xf8\x48\x31\xf0"
                      "\x48\x83\xc4\x08\x41\x5c\x5b\xc3\x90\x90\x90\x90\x90\x90\x90\x90"));
    return (code){(const char *)buffer, (size_t)(end - buffer)};
}

// A function may be refused; but if not, it gives the same result through the handler. One that
// reads its own code is compared while it is not patched, through the stub's copy.
static void random_prologs_are_undone_or_refused(void **state)
{
    rng r = {4};
    size_t hooked = 0;
    for (int i = 0; i < 500; i++) {
        uint8_t buffer[256];
        code c = random_function(&r, buffer);
        detour_function f = place(rng_below(&r, 64), c);
        uint64_t a = rng_next(&r), b = rng_next(&r), expected = call(f.start, a, b);
        if (!patch_prepare(&hook, &f, (uintptr_t)handler, &hook))
            continue;
        hooked++;
        assert_int_equal(call(hook.plan.original, a, b), expected);
        assert_int_equal(patch_apply(&hook), 0);
        uint64_t through_copy = call(hook.plan.original, a, b);
        assert_int_equal(call(f.start, a, b), MARK + through_copy);
        assert_int_equal(patch_remove(&hook), 0);
        assert_memory_equal((void *)f.start, c.bytes, c.size);
    }
    assert_in_range(hooked, 200, 499);
}

static void what_cannot_be_undone_or_may_pass_the_hook_by_is_refused(void **state)
{
    const code refused[] = {
        CODE("\x31\xff\xb8\1\0\0\0\xc3"),                 // it loses an argument
        CODE("\x89\xfb\xb8\1\0\0\0\xc3"),                 // or a register of its caller's
        CODE("\x89\x37\xb8\1\0\0\0\xc3"),                 // it stores
        CODE("\x53\x48\x89\x3c\x24\xb8\1\0\0\0\x5b\xc3"), // over what it has saved
        CODE("\x85\xf6\x74\x05\xb8\1\0\0\0\xc3"),         // some calls jump past
        CODE("\x53\xb8\1\0\0\0\xff\xcf\x75\xf7\x5b\xc3"), // a loop comes back
        CODE("\x53\xb8\1\0\0\0\xe9\xf6\xff\xff\xff"),     // by a long jump
        CODE("\xcc\xb8\1\0\0\0\xc3"),                     // a breakpoint
        CODE("\x31\xc0\xc3"),                             // too short
    };
    detour plan;
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        detour_function f = place(0, refused[i]);
        assert_false(detour_plan(&f, &plan));
    }
    detour_function f = place(0, CODE("\x48\x85\xff\x74\x05\xb8\1\0\0\0\xc3")); // only null does
    assert_true(detour_plan(&f, &plan));
    f = place(0, CODE("\x50\xe8\0\1\0\0\x59\xc3"));
    assert_true(detour_plan(&f, &plan));
    f.may_throw = true;
    assert_false(detour_plan(&f, &plan));
}

static void any_bytes_are_planned_within_the_function(void **state)
{
    rng r = {5};
    for (int i = 0; i < 100000; i++) {
        uint8_t buffer[256], stub[DETOUR_STUB_SIZE];
        size_t size = 1 + rng_below(&r, random_function(&r, buffer).size);
        rng_damage(&r, buffer, size);
        uint8_t *exact = memcpy(test_malloc(size), buffer, size);
        uintptr_t start = (uintptr_t)exact;
        detour_function f = {start, start + size, start, start + size, .arguments = 2};
        detour plan;
        if (detour_plan(&f, &plan)) {
            assert_in_range(plan.site, start, start + size - plan.jump_size);
            detour_write_stub(&f, &plan, stub, 0, NULL);
        }
        test_free(exact);
    }
}

static void a_jump_in_two_cache_lines_changes_in_only_one(void **state)
{
    const code c = CODE("\xe9\1\0\0\0\xcc\x48\x8d\x04\x37\xc3");
    for (size_t offset = 60; offset < 64; offset++) {
        detour_function f = place(offset, c);
        assert_true(patch_prepare(&hook, &f, (uintptr_t)handler, &hook));
        assert_int_equal(patch_apply(&hook), 0);
        assert_memory_equal((void *)f.start, c.bytes, 4);
        assert_int_equal(call(f.start, 1, 2), MARK + 3);
        assert_int_equal(patch_remove(&hook), 0);
        assert_int_equal(call(f.start, 1, 2), 3);
    }
}

static const char add[] = "\x53\x48\x89\xfb\xb8\1\0\0\0\x48\x01\xd8\x48\x01\xf0\x5b\xc3";

static void note_if_writable(const mapping *m, void *is_writable)
{
    *(bool *)is_writable |= m->start <= (uintptr_t)page && (uintptr_t)page < m->end && m->writable;
}

static bool is_page_writable(void)
{
    bool is_writable = false;
    mappings_visit(note_if_writable, &is_writable);
    return is_writable;
}

static void another_tools_patch_and_protection_stay(void **state)
{
    detour_function f = place(0, CODE(add));
    patch later;
    assert_true(patch_prepare(&hook, &f, (uintptr_t)handler, &hook));
    assert_true(patch_prepare(&later, &f, (uintptr_t)handler, &later));
    assert_int_equal(patch_apply(&hook), 0);
    assert_false(is_page_writable());
    assert_false(detour_plan(&f, &(detour){0}));

    mprotect(page, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC);
    memcpy(later.replaced, hook.plan.jump, sizeof later.replaced);
    assert_int_equal(patch_apply(&later), 0);
    assert_false(patch_is_applied(&hook));
    assert_int_equal(patch_remove(&hook), EBUSY);
    assert_int_equal(call(f.start, 1, 2), MARK + 4);

    assert_int_equal(patch_remove(&later), 0);
    assert_int_equal(patch_remove(&hook), 0);
    assert_memory_equal(page, add, sizeof add - 1);
    assert_true(is_page_writable());
}

static atomic_bool is_done;
static atomic_uint mistakes;

static void *keep_calling(void *start)
{
    for (uint64_t i = 0; !is_done; i++) {
        uint64_t extra = call((uintptr_t)start, i, 2) - i - 3;
        mistakes += extra != 0 && extra != MARK;
    }
    return NULL;
}

static void threads_may_be_anywhere_in_the_function(void **state)
{
    detour_function f = place(10, CODE(add)); // its site is in two aligned blocks of 16 bytes
    assert_true(patch_prepare(&hook, &f, (uintptr_t)handler, &hook));
    together all = together_start(keep_calling, (void *)f.start);
    for (int i = 0; i < 100; i++)
        assert_int_equal(patch_apply(&hook) | patch_remove(&hook), 0);
    is_done = true;
    together_join(all);
    assert_int_equal(mistakes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_may_be_anywhere_in_the_function),
        cmocka_unit_test(another_tools_patch_and_protection_stay),
        cmocka_unit_test(a_jump_in_two_cache_lines_changes_in_only_one),
        cmocka_unit_test(what_cannot_be_undone_or_may_pass_the_hook_by_is_refused),
        cmocka_unit_test(random_prologs_are_undone_or_refused),
        cmocka_unit_test(any_bytes_are_planned_within_the_function),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
