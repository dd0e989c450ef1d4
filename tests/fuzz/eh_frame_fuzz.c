// A segment that starts with .eh_frame_hdr: the index, the entries, their programs and their
// expressions. The trimmed copy that the agent keeps finds the same functions.
#include "fake_memory.h"

#include "agent/unwind/cfi.h"

enum {
    ADDRESS = 0x10000000,
    MAX_FUNCTIONS = 4,
};

static cfi_result step(const eh_frame *table, uintptr_t pc, bool interrupted, cpu_state *caller)
{
    cpu_state state = *caller = fake_memory_frame(interrupted ? pc : pc + 1, interrupted);
    return cfi_step(table, &state, caller);
}

static void check_steps(const eh_frame *table, uintptr_t pc)
{
    cpu_state at, after;
    cfi_result result = step(table, pc, true, &at);
    CHECK(step(table, pc, false, &after) == result);
    CHECK(result != CFI_STEPPED ||
          (after.pc == at.pc && after.interrupted == at.interrupted &&
           memcmp(after.registers, at.registers, sizeof at.registers) == 0));
}

static void check_function(const eh_frame *whole, const eh_frame *kept, uintptr_t pc)
{
    eh_function f, same;
    if (!eh_frame_find(kept, pc, &f))
        return;
    CHECK(f.start <= pc && pc < f.end);
    CHECK(f.program.end <= kept->frames.size && f.common_program.end <= kept->frames.size);
    CHECK(eh_frame_find(whole, pc, &same) && same.start == f.start && same.end == f.end);
    check_steps(kept, pc);
    check_steps(kept, pc + (f.end - pc) / 2);
    check_steps(kept, f.end - 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    eh_frame whole;
    if (!eh_frame_open(&whole, (eh_section){data, size, ADDRESS}, ADDRESS))
        return 0;
    eh_frame kept = whole;
    eh_frame_trim(&kept);
    fuzz_input frames = {kept.frames.data, kept.frames.size}, index = {kept.index, kept.index_size};
    CHECK(fuzz_within(frames.data, frames.size, (fuzz_input){data, size}));
    CHECK(fuzz_within(index.data, index.size, (fuzz_input){data, size}));
    kept.frames.data = fuzz_copy(frames);
    kept.index = fuzz_copy(index);
    for (int i = 0; i < MAX_FUNCTIONS && index.size; i++)
        check_function(&whole, &kept, ADDRESS + (uintptr_t)(int32_t)fuzz_number(&index, 8));
    free((void *)kept.frames.data);
    free((void *)kept.index);
    return 0;
}
