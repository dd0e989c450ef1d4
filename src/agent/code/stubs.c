// Matches the code before an address against the CPU's patterns. Calls memory.h only.
#include "agent/code/stubs.h"

#include "agent/unwind/memory.h"

enum {
    MAX_STUB_SIZE = 256
};

const char *stub_name(stub_kind kind)
{
    static const char *const names[STUB_KIND_COUNT] = {
        [STUB_CALL] = "[call stub]",
        [STUB_CALL_COUNTING] = "[call counting stub]",
        [STUB_INTERFACE] = "[interface dispatch stub]",
        [STUB_VIRTUAL] = "[virtual call stub]",
        [STUB_DELEGATE] = "[delegate stub]",
        [STUB_UNBOXING] = "[unboxing stub]",
        [STUB_LOOKUP] = "[lookup stub]",
        [STUB_WRITE_BARRIER] = "[write barrier]",
        [STUB_OTHER] = "[runtime stub]",
        [STUB_HOOK] = "[nativemem hook]",
        [STUB_RELOADED_LIBRARY] = "[reloaded library]",
    };
    return names[kind];
}

static bool matches(const char *pattern, const uint8_t *code)
{
    for (size_t i = 0; pattern[i] != '\0'; i++) {
        unsigned digit = i % 2 ? code[i / 2] & 0xf : code[i / 2] >> 4;
        if (pattern[i] != '.' && pattern[i] != "0123456789abcdef"[digit])
            return false;
    }
    return true;
}

// Either neighbour of the page that holds `address` may be missing, and reads as zeros.
static void read_around(uintptr_t address, uint8_t code[2 * MAX_STUB_SIZE])
{
    uintptr_t start = address - MAX_STUB_SIZE;
    size_t in_page = MEMORY_PAGE - start % MEMORY_PAGE;
    size_t first = in_page < 2 * MAX_STUB_SIZE ? in_page : 2 * MAX_STUB_SIZE;
    memory_read(start, code, first);
    if (first < 2 * MAX_STUB_SIZE)
        memory_read(start + first, code + first, 2 * MAX_STUB_SIZE - first);
}

stub_kind stub_at(uintptr_t address)
{
    uint8_t code[2 * MAX_STUB_SIZE] = {0};
    read_around(address, code);
    for (const stub_pattern *p = stub_patterns; p->kind != STUB_NONE; p++)
        for (size_t back = 0; back < p->size; back++)
            if (matches(p->begins, code + MAX_STUB_SIZE - back))
                return p->kind;
    return STUB_NONE;
}
