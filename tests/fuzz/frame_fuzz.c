// A function's unwind information, in its first 32 bytes, and its code. Steps out of it by that
// information, and by the code alone. Built for x64's codes, and again for arm64's.
#include "fake_memory.h"

#include "agent/unwind/instruction_scan.h"
#include "agent/unwind/pdata.h"

enum {
    INFO_SIZE = 32,
    CODE_SIZE = 1024
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static uint8_t code[CODE_SIZE];
    fuzz_input in = {data, size};
    size_t offset = fuzz_number(&in, 1);
    fuzz_input info = fuzz_take(&in, INFO_SIZE);
    in = fuzz_take(&in, sizeof code);
    memcpy(memset(code, 0xcc, sizeof code), in.data, in.size);
    fake_memory_hold((fuzz_input){code, sizeof code});

    uint8_t *copy = fuzz_copy(info);
    uintptr_t start = (uintptr_t)code;
    pdata_function function = {start, start + sizeof code, {copy, 0, info.size, false}, 0};
    for (int interrupted = 0; interrupted < 2; interrupted++) {
        // The agent keeps only as much of the information as it says it has.
        pdata_function kept = function;
        size_t stated = pdata_info_size(function.info);
        kept.info.end = stated < info.size ? stated : info.size;
        cpu_state a = fake_memory_frame(start + offset, interrupted), b = a;
        bool stepped = pdata_step(&function, &a);
        if (pdata_step(&kept, &b))
            CHECK(stepped && a.pc == b.pc && !memcmp(a.registers, b.registers, sizeof a.registers));
        CHECK(!stepped || !a.interrupted);
    }
    free(copy);

    cpu_state state = fake_memory_frame(start + offset, offset % 2), caller = state;
    CHECK(instruction_scan_step(&state, &caller) != CFI_STEPPED || cpu_follows_call(caller.pc));
    return 0;
}
