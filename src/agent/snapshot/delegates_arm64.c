// Decodes the arm64 stubs that a delegate may point to.
#include "agent/snapshot/delegates.h"
#include "agent/unwind/memory.h"

// ldr xN, label
static bool loads_literal(uint32_t instruction, uint32_t number)
{
    return (instruction & 0xff00001f) == (0x58000000 | number);
}

// ldr x10 or x11, target; perhaps a branch and a barrier; ldr x12, method
stub_target delegates_decode_stub(uintptr_t code)
{
    uint32_t words[4];
    if (!memory_read(code, words, sizeof words) ||
        !(loads_literal(words[0], 10) || loads_literal(words[0], 11)))
        return (stub_target){0};
    for (size_t i = 1; i < sizeof words / sizeof *words; i++)
        if (loads_literal(words[i], 12))
            return (stub_target){.method_cell =
                                     code + (i + (words[i] >> 5 & 0x7ffff)) * sizeof *words};
    return (stub_target){0};
}
