// CRC-32, eight bytes a step. zlib has it, but the agent may link only libc.
#include "recording/layout.h"

static uint32_t table[8][256];

// Runs at load, before any thread can race for the table.
__attribute__((constructor)) static void fill_table(void)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
        table[0][byte] = crc;
    }
    for (int zeroes = 1; zeroes < 8; zeroes++)
        for (int byte = 0; byte < 256; byte++)
            table[zeroes][byte] =
                table[zeroes - 1][byte] >> 8 ^ table[0][table[zeroes - 1][byte] & 0xff];
}

uint32_t layout_checksum(const uint8_t *data, size_t size)
{
    uint32_t crc = UINT32_MAX;
    for (; size >= 8; data += 8, size -= 8) {
        uint32_t low = crc ^ bytes_load32(data);
        crc = table[7][low & 0xff] ^ table[6][low >> 8 & 0xff] ^ table[5][low >> 16 & 0xff] ^
              table[4][low >> 24] ^ table[3][data[4]] ^ table[2][data[5]] ^ table[1][data[6]] ^
              table[0][data[7]];
    }
    for (; size; data++, size--)
        crc = crc >> 8 ^ table[0][(crc ^ *data) & 0xff];
    return ~crc;
}
