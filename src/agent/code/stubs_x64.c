// The byte patterns that begin the runtime's x64 stubs, in .NET 6 to 10.
#include "agent/code/stubs.h"

#define ANY32 "........"
#define ANY64 ANY32 ANY32

const stub_pattern stub_patterns[] = {
    // jmp [target]; mov r10, [method]; jmp [fixup]
    {STUB_CALL, 19, "ff25" ANY32 "4c8b15" ANY32 "ff25"},
    // mov r10, [method]; jmp [target]
    {STUB_CALL, 13, "4c8b15" ANY32 "ff25"},
    // .NET 6: a call or a jump, then a mark
    {STUB_CALL, 5, "e8" ANY32 "5e"},
    {STUB_CALL, 5, "e9" ANY32 "5f"},
    {STUB_CALL, 16, "49ba" ANY64 "f9e9"},
    {STUB_CALL_COUNTING, 32, "48b8" ANY64 "66ff08"},
    // mov rax, [cell]; dec word [rax]
    {STUB_CALL_COUNTING, 24, "488b05" ANY32 "66ff08"},

    // For one type: mov rax, type; cmp [rdi], rax
    {STUB_INTERFACE, 40, "48b8" ANY64 "483907"},
    // For many: mov rax, [rdi]; push rdx; mov r10, cache
    {STUB_INTERFACE, 112, "488b075249ba"},
    {STUB_INTERFACE, 112, "5249ba" ANY64 "488b07"},
    // From the first to the second: mov rax, counter; add dword [rax], -1
    {STUB_INTERFACE, 43, "48b8" ANY64 "8300ff"},
    // The first call: nop; mov rax, token; push rax
    {STUB_INTERFACE, 24, "9048b8" ANY64 "50"},
    // mov rax, [rdi]; mov rax, [rax + chunk]
    {STUB_VIRTUAL, 16, "488b07488b"},
    // mov rax, rsp; mov r11, rdi; then the arguments move down
    {STUB_DELEGATE, 40, "488bc44989fb"},
    {STUB_DELEGATE, 32, "4989fb"},
    // add rdi, 8
    {STUB_UNBOXING, 32, "4883c708"},
    {STUB_UNBOXING, 3, "488b..4883c708"},

    // What precompiled code calls for a type, a static field or a generic dictionary's slot.
    {STUB_LOOKUP, 64, "488b47..488b"},
    {STUB_LOOKUP, 11, "48b8" ANY64 "c3"},
    {STUB_LOOKUP, 15, "48a1" ANY64 "4883c0..c3"},
    {STUB_LOOKUP, 11, "48a1" ANY64 "c3"},
    {STUB_LOOKUP, 18, "488bf748bf"},
    {STUB_LOOKUP, 25, "48bf" ANY64 "48be"},
    {STUB_LOOKUP, 15, "48b." ANY64 "e9"},

    // The arguments move up to make room for a generic context, which is then loaded.
    {STUB_CALL, 12, "4d89c14989c8"},
    {STUB_CALL, 12, "4989c84889d1"},
    {STUB_CALL, 9, "4889d14889f2"},
    {STUB_CALL, 6, "4889f248"},
    {STUB_CALL, 3, "4889fe48bf"},
    {STUB_CALL, 22, "48b." ANY64 "48b8" ANY64 "ffe0"},
    // mov rax, target; jmp rax
    {STUB_CALL, 12, "48b8" ANY64 "ffe0"},
    // From native code: mov r10, entry; mov rax, target; jmp rax
    {STUB_CALL, 23, "49ba" ANY64 "48b8"},

    // mov [rdi], rsi, in a page of its own
    {STUB_WRITE_BARRIER, 255, "488937"},
    {STUB_NONE, 0, NULL},
};
