// How the runtime's x64 stubs begin, from .NET 6 to 10.
#include "agent/code/stubs.h"

#define ANY32 "........"
#define ANY64 ANY32 ANY32

const stub_pattern stub_patterns[] = {
    // jmp [target]; mov r10, [method]; jmp [fixup]
    {STUB_CALL, 19, "ff25" ANY32 "4c8b15" ANY32 "ff25"},
    // mov r10, [method]; jmp [target]
    {STUB_CALL, 13, "4c8b15" ANY32 "ff25"},
    // mov rax, target; jmp rax
    {STUB_CALL, 12, "48b8" ANY64 "ffe0"},
    // mov rax, [cell]; dec word [rax]
    {STUB_CALL_COUNTING, 24, "488b05" ANY32 "66ff08"},
    // mov rax, type; cmp [rdi], rax
    {STUB_INTERFACE, 64, "48b8" ANY64 "483907"},
    // push rdx; mov r10, cache
    {STUB_INTERFACE, 128, "5249ba" ANY64 "488b07"},
    // nop; mov rax, token; push rax
    {STUB_INTERFACE, 24, "9048b8" ANY64 "50"},
    // mov rax, [rdi]; mov rax, [rax + chunk]
    {STUB_VIRTUAL, 20, "488b07488b"},
    // mov r11, rdi, then the arguments move down
    {STUB_DELEGATE, 48, "4989fb"},
    {STUB_DELEGATE, 48, "4c8bdf"},
    // add rdi, 8
    {STUB_UNBOXING, 48, "4883c708"},
    // mov [rdi], rsi
    {STUB_WRITE_BARRIER, 255, "488937"},
    {STUB_NONE, 0, NULL},
};
