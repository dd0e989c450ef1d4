// fake_memory.h. Each word of the stack points further up it, or else to the bytes that are held.
#include "fake_memory.h"

enum {
    STACK = 0x70000000,
    STACK_SIZE = 0x10000
};

static fuzz_input held, parts[256];
static size_t part_count;

void fake_memory_hold(fuzz_input bytes)
{
    held = bytes;
    part_count = 0;
}

fuzz_input fake_memory_part_read(unsigned choice)
{
    return part_count ? parts[choice % part_count] : held;
}

cpu_state fake_memory_frame(uintptr_t pc, bool interrupted)
{
    cpu_state state = {.pc = pc, .interrupted = interrupted};
    for (size_t i = 0; i < CPU_REGISTERS; i++)
        state.registers[i] = STACK + 64 * (i + 1);
    return state;
}

bool memory_read(uintptr_t address, void *to, size_t size)
{
    if (!size || !fuzz_within(memory_at(address), size, held))
        return !size;
    if (part_count < COUNT(parts))
        parts[part_count++] = (fuzz_input){memory_at(address), size};
    memcpy(to, memory_at(address), size);
    return true;
}

bool memory_read_stack(unwind_bounds *bounds, uintptr_t sp, uintptr_t address, uintptr_t *word)
{
    (void)bounds, (void)sp;
    if (address % sizeof *word != 0 || address - STACK >= STACK_SIZE)
        return false;
    *word = address % 16 ? (uintptr_t)held.data + 16 : address + 32;
    return true;
}
