// Decodes the lengths of x64 instructions, from the opcode maps in volume 2 of Intel's manual.
#include "agent/unwind/instruction_x64.h"
#include "util/byte_reader.h"

#include <stdbool.h>
#include <stddef.h>

// What follows each opcode. `.` nothing; a digit, that many bytes; `z` two or four, by operand
// size; `v` those or eight; `m` a ModRM; `M` that and a byte; `Z` that and `z`; `g` that and, for
// TEST, an immediate; `3` and `T` a third opcode byte, then `m` or `M`. `p` is a prefix, `x` is
// refused.
// clang-format off
static const char one_byte[] =
    "mmmm1zxxmmmm1zxx" "mmmm1zxxmmmm1zxx" "mmmm1zpxmmmm1zpx" "mmmm1zpxmmmm1zpx"
    "xxxxxxxxxxxxxxxx" "................" "xxxmppppzZ1Mxxxx" "1111111111111111"
    "MZxMmmmmmmmmmmmx" "..........x.xx.." "8888....1z......" "11111111vvvvvvvv"
    "MMx.xxMZx.xxxxxx" "mmmmxxx.mmmmmmmm" "1111xxxx44x1xxxx" "pxppx.gg......mm";
static const char two_bytes[] =
    "xmxxx.xxxxxxxmxx" "mmmmmmmmmmmmmmmm" "xxxxxxxxmmmmmmmm" "x.xxxxxx3xTxxxxx"
    "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm" "MMMMmmm.xxxxmmmm"
    "4444444444444444" "mmmmmmmmmmmmmmmm" "xx.mMmxxxxxmMmmm" "mmmmmmmmmxMmmmmm"
    "mmMmMMMm........" "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmx";
// clang-format on

enum {
    MAX_PREFIXES = 7,
    OPERAND_SIZE_PREFIX = 0x66,
    REX_W = 8,
};

// Signed and little-endian. Of eight bytes, the low four.
static int32_t take_number(const uint8_t **at, size_t size)
{
    cursor c = cursor_over(*at, size);
    *at += size;
    return size ? (int32_t)cursor_signed(&c, size) : 0;
}

static void take_modrm(const uint8_t **at, x64_instruction *it)
{
    it->modrm = *(*at)++;
    unsigned mod = it->modrm >> 6, base = it->modrm & 7;
    if (mod != 3 && base == 4) {
        it->sib = *(*at)++;
        base = it->sib & 7;
    }
    it->displacement = take_number(at, mod == 1 ? 1 : mod == 2 || (mod == 0 && base == 5) ? 4 : 0);
}

static size_t immediate_size(char shape, const x64_instruction *it, bool is_narrow)
{
    bool is_wide = it->rex & REX_W;
    size_t full = is_narrow && !is_wide ? 2 : 4;
    if (shape == 'g')
        return it->modrm & 0x30 ? 0 : it->opcode & 1 ? full : 1;
    if (shape == 'z' || shape == 'Z' || shape == 'v')
        return shape == 'v' && is_wide ? 8 : full;
    if (shape == '1' || shape == 'M' || shape == 'T')
        return 1;
    return shape == '4' ? 4 : shape == '8' ? 8 : 0;
}

x64_instruction x64_decode(const uint8_t code[X64_MAX_READ])
{
    x64_instruction it = {0};
    const uint8_t *at = code;
    bool is_narrow = false;
    for (; at < code + MAX_PREFIXES && one_byte[*at] == 'p'; at++)
        is_narrow |= *at == OPERAND_SIZE_PREFIX;
    if ((*at & 0xf0) == 0x40)
        it.rex = *at++;
    it.opcode = *at++;
    char shape = one_byte[it.opcode];
    if (it.opcode == 0x0f) {
        shape = two_bytes[*at];
        it.opcode = 0x0f00 | *at++;
    }
    if (shape == 'x' || shape == 'p')
        return it;
    bool has_third = shape == '3' || shape == 'T';
    at += has_third;
    if (has_third || shape == 'm' || shape == 'M' || shape == 'Z' || shape == 'g')
        take_modrm(&at, &it);
    it.immediate = take_number(&at, immediate_size(shape, &it, is_narrow));
    it.length = (uint8_t)(at - code);
    return it;
}
