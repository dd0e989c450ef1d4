// Finds the parts of an x64 instruction, of the kinds that a compiler makes for any x64 CPU: no
// AVX. Async-signal-safe. Calls nothing.
#ifndef CAMEO_AGENT_UNWIND_INSTRUCTION_X64_H
#define CAMEO_AGENT_UNWIND_INSTRUCTION_X64_H

#include <stdint.h>

/// How many bytes x64_decode may look at.
#define X64_MAX_READ 24

typedef struct {
    uint8_t length;  // 0 if it is unknown, or is one that only traps
    uint16_t opcode; // 0x0fXX for the longer ones
    uint8_t rex, modrm, sib;
    int32_t displacement, immediate;
} x64_instruction;

x64_instruction x64_decode(const uint8_t code[X64_MAX_READ]);

#endif
