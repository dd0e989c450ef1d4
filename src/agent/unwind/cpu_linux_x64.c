// Reads the registers, calls and signal frames of x64 Linux. Calls memory.h only.
#include "agent/unwind/cpu.h"

#include <string.h>
#include <ucontext.h>

enum {
    SYSCALL_SIZE = 2,
    RESUME_FLAG = 1 << 16
};

const cpu_abi cpu = {.sp = 7, .fp = 6, .stub_words = 3, .address_mask = UINTPTR_MAX};

static void take_registers(cpu_state *state, const greg_t *saved)
{
    static const uint8_t by_dwarf_number[] = {REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI,
                                              REG_RBP, REG_RSP, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                              REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP};
    for (size_t i = 0; i < sizeof by_dwarf_number; i++)
        state->registers[i] = (uintptr_t)saved[by_dwarf_number[i]];
    state->pc = (uintptr_t)saved[REG_RIP];
    state->interrupted = true;
}

void cpu_from_context(cpu_state *state, const void *ucontext)
{
    take_registers(state, ((const ucontext_t *)ucontext)->uc_mcontext.gregs);
}

bool cpu_context_left_kernel(const void *ucontext)
{
    const greg_t *registers = ((const ucontext_t *)ucontext)->uc_mcontext.gregs;
    // `syscall` leaves its return address in rcx; a call to be restarted has been wound back. The
    // CPU sets the resume flag for a fault, and not for an interrupt.
    uint64_t to_return_address = (uint64_t)registers[REG_RCX] - (uint64_t)registers[REG_RIP];
    return to_return_address == 0 || to_return_address == SYSCALL_SIZE ||
           (registers[REG_EFL] & RESUME_FLAG);
}

// The length of `call r/m64` without prefixes, from the two bytes after its opcode.
static size_t indirect_call_length(uint8_t modrm, uint8_t sib)
{
    unsigned mod = modrm >> 6;
    unsigned rm = modrm & 7;
    if (mod == 3)
        return 2;
    size_t length = rm == 4 ? 3 : 2;
    if (mod == 1)
        return length + 1;
    bool absolute = (rm == 4 ? sib & 7 : rm) == 5;
    return mod == 2 || absolute ? length + 4 : length;
}

bool cpu_follows_call(uintptr_t address)
{
    enum {
        MAX_CALL_LENGTH = 7
    };
    uint8_t code[MAX_CALL_LENGTH + 1] = {0};
    if (!memory_read(address - MAX_CALL_LENGTH, code, MAX_CALL_LENGTH))
        return false;
    if (code[MAX_CALL_LENGTH - 5] == 0xe8)
        return true;
    for (size_t length = 2; length <= MAX_CALL_LENGTH; length++) {
        const uint8_t *op = code + MAX_CALL_LENGTH - length;
        if (op[0] == 0xff && (op[1] & 0x38) == 0x10 && indirect_call_length(op[1], op[2]) == length)
            return true;
    }
    return false;
}

bool cpu_follows_call_of(uintptr_t address, uintptr_t function)
{
    uint8_t code[5];
    int32_t distance = 0;
    if (!memory_read(address - sizeof code, code, sizeof code) || code[0] != 0xe8)
        return false;
    memcpy(&distance, code + 1, sizeof distance);
    return address + (uintptr_t)distance == function;
}

size_t cpu_min_frame_size(uintptr_t function)
{
    // After its pushes comes `sub rsp, N`, with a byte or four of N.
    uint8_t code[32];
    if (!memory_read(function, code, sizeof code))
        return 0;
    for (const uint8_t *op = code; op + 7 <= code + sizeof code; op++) {
        if (op[0] != 0x48 || (op[1] != 0x83 && op[1] != 0x81) || op[2] != 0xec)
            continue;
        int32_t size = op[3] < 0x80 ? op[3] : 0;
        if (op[1] == 0x81)
            memcpy(&size, op + 3, sizeof size);
        return size > 0 ? (size_t)size : 0;
    }
    return 0;
}

bool cpu_is_signal_return(uintptr_t address)
{
    // mov rax, SYS_rt_sigreturn; syscall
    static const uint8_t expected[] = {0x48, 0xc7, 0xc0, 0x0f, 0x00, 0x00, 0x00, 0x0f, 0x05};
    uint8_t code[sizeof expected];
    return memory_read(address, code, sizeof code) && memcmp(code, expected, sizeof code) == 0;
}

bool cpu_step_signal(cpu_state *state)
{
    gregset_t saved;
    if (!memory_read(cpu_sp(state) + offsetof(ucontext_t, uc_mcontext.gregs), saved, sizeof saved))
        return false;
    take_registers(state, saved);
    return true;
}
