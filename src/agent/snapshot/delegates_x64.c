// Decodes the x64 stubs that a delegate may point to.
#include "agent/snapshot/delegates.h"
#include "agent/unwind/memory.h"
#include "util/byte_reader.h"

static bool skip_if(cursor *code, const char *bytes)
{
    size_t size = strlen(bytes);
    return size <= cursor_left(code) && memcmp(code->data + code->at, bytes, size) == 0 &&
           cursor_skip(code, size);
}

stub_target delegates_decode_stub(uintptr_t code)
{
    uint8_t bytes[16];
    if (!memory_read(code, bytes, sizeof bytes))
        return (stub_target){0};
    cursor at = cursor_over(bytes, sizeof bytes);
    if (skip_if(&at, "\x48\x83\xc7\x08\x48\xb8")) // unboxing: add rdi, 8; mov rax, target
        return (stub_target){.next_code = cursor_u64(&at)};
    if (skip_if(&at, "\xff\x25")) // jmp [target]
        cursor_u32(&at);
    if (!skip_if(&at, "\x4c\x8b\x15")) // mov r10, [method]
        return (stub_target){0};
    uintptr_t distance = cursor_signed(&at, 4);
    return (stub_target){.method_cell = code + at.at + distance};
}
