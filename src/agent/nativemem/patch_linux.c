// Maps stubs near their functions, and changes code with one atomic store. The page stays
// executable throughout.
#include "agent/nativemem/patch.h"

#include "agent/code/mappings.h"
#include "agent/unwind/memory.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    FREE_STEP = DETOUR_STUB_STEP / 16 // between the places tried, where any would do
};

typedef struct {
    uint8_t *start;
    size_t size;
} pages;

static pages pages_around(uintptr_t address, size_t size)
{
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE), start = address & -page;
    return (pages){(uint8_t *)start, ((address + size + page - 1) & -page) - start};
}

// At `wanted` if that is free; otherwise wherever the kernel chooses, if that will do.
static uint8_t *map_stub(const detour *plan, uintptr_t wanted)
{
    pages asked = pages_around(wanted, DETOUR_STUB_SIZE);
    uint8_t *got =
        mmap(asked.start, asked.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (got == MAP_FAILED)
        return NULL;
    bool is_near = (uintptr_t)got - plan->site + plan->reach < 2 * plan->reach;
    if (is_near && (!plan->stub_like || got == asked.start))
        return got + (wanted - (uintptr_t)asked.start);
    munmap(got, asked.size);
    return NULL;
}

// Below first, since the first thread's stack grows down from above.
static uint8_t *map_stub_near(const detour *plan)
{
    uintptr_t from = plan->stub_like ? plan->stub_like : plan->site & -(uintptr_t)FREE_STEP;
    uintptr_t step = plan->stub_like ? DETOUR_STUB_STEP : FREE_STEP;
    uint8_t *stub = plan->stub_like ? NULL : map_stub(plan, 0);
    for (uintptr_t by = step; !stub && by < plan->reach && by < from; by += step)
        stub = map_stub(plan, from - by);
    for (uintptr_t by = step; !stub && by < plan->reach; by += step)
        stub = map_stub(plan, from + by);
    return stub;
}

bool patch_prepare(patch *p, const detour_function *function, uintptr_t handler,
                   const void *context)
{
    uint8_t *stub = detour_plan(function, &p->plan) ? map_stub_near(&p->plan) : NULL;
    if (!stub)
        return false;
    p->stub = (uintptr_t)stub;
    memcpy(p->replaced, memory_at(p->plan.site), p->plan.jump_size);
    pages mapped = pages_around((uintptr_t)stub, DETOUR_STUB_SIZE);
    if (!detour_write_stub(function, &p->plan, stub, handler, context) ||
        mprotect(mapped.start, mapped.size, PROT_READ | PROT_EXEC) != 0) {
        munmap(mapped.start, mapped.size);
        return false;
    }
    __builtin___clear_cache((char *)stub, (char *)stub + DETOUR_STUB_SIZE);
    return true;
}

static bool holds(const patch *p, const uint8_t *bytes)
{
    return memcmp(memory_at(p->plan.site), bytes, p->plan.jump_size) == 0;
}

bool patch_is_applied(const patch *p)
{
    return holds(p, p->plan.jump);
}

// The word that holds every byte that changes: an aligned one if any does, and never one that is in
// two cache lines.
static uintptr_t find_word(const patch *p)
{
    uintptr_t first = p->plan.site, last = first + p->plan.jump_size - 1;
    if (p->plan.stub_like)
        first = last;
    if (first / sizeof(uint64_t) == last / sizeof(uint64_t))
        return first & -sizeof(uint64_t);
    return last + 1 - sizeof(uint64_t) >= (first & -(uintptr_t)DETOUR_CACHE_LINE)
               ? last + 1 - sizeof(uint64_t)
               : first;
}

__attribute__((no_sanitize("alignment", "thread"))) static bool
swap(const patch *p, const uint8_t *from, const uint8_t *to)
{
    uintptr_t address = find_word(p);
    uint64_t *word = (uint64_t *)address;
    uint64_t expected = *word, wanted = expected;
    for (size_t i = 0; i < p->plan.jump_size; i++) {
        size_t index = p->plan.site + i - address;
        if (index < sizeof *word) {
            ((uint8_t *)&expected)[index] = from[i];
            ((uint8_t *)&wanted)[index] = to[i];
        }
    }
    bool is_swapped = __sync_bool_compare_and_swap(word, expected, wanted);
    __builtin___clear_cache((char *)word, (char *)(word + 1));
    return is_swapped;
}

typedef struct {
    uintptr_t address;
    bool is_writable;
} protection;

static void find_protection(const mapping *m, void *context)
{
    protection *found = context;
    found->is_writable |= found->address >= m->start && found->address < m->end && m->writable;
}

// With no `to`, it only makes the page writable for a moment.
static int change(const patch *p, const uint8_t *from, const uint8_t *to)
{
    if (!holds(p, from))
        return EBUSY;
    protection before = {.address = find_word(p)};
    mappings_visit(find_protection, &before);
    pages page = pages_around(before.address, sizeof(uint64_t));
    if (mprotect(page.start, page.size, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
        return errno;
    int error = !to || swap(p, from, to) ? 0 : EBUSY;
    if (!before.is_writable)
        mprotect(page.start, page.size, PROT_READ | PROT_EXEC);
    return error;
}

int patch_try(const patch *p)
{
    return patch_is_applied(p) ? 0 : change(p, p->replaced, NULL);
}

int patch_apply(const patch *p)
{
    return patch_is_applied(p) ? 0 : change(p, p->replaced, p->plan.jump);
}

int patch_remove(const patch *p)
{
    return holds(p, p->replaced) ? 0 : change(p, p->plan.jump, p->replaced);
}
