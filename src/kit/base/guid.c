// Converts GUIDs to and from text.
#include <cameo/text.h>
#include <stdio.h>
#include <string.h>

static int hex_digit(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    c |= 0x20;
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

cameo_guid_result cameo_guid_parse(const char *text)
{
    const cameo_guid_result invalid = {.hr = CAMEO_E_INVALIDARG};
    if (!text)
        return invalid;
    bool braces = *text == '{';
    text += braces;

    uint8_t b[16];
    for (size_t i = 0; i < sizeof b; i++, text += 2) {
        if ((i == 4 || i == 6 || i == 8 || i == 10) && *text++ != '-')
            return invalid;
        if (hex_digit(text[0]) < 0 || hex_digit(text[1]) < 0)
            return invalid;
        b[i] = (uint8_t)(hex_digit(text[0]) * 16 + hex_digit(text[1]));
    }
    if (strcmp(text, braces ? "}" : "") != 0)
        return invalid;

    cameo_guid guid = {
        .data1 = (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3],
        .data2 = (uint16_t)(b[4] << 8 | b[5]),
        .data3 = (uint16_t)(b[6] << 8 | b[7]),
    };
    memcpy(guid.data4, b + 8, sizeof guid.data4);
    return (cameo_guid_result){CAMEO_OK, guid};
}

char *cameo_guid_format(const cameo_guid *guid, char text[CAMEO_GUID_TEXT_SIZE])
{
    const uint8_t *b = guid->data4;
    snprintf(text, CAMEO_GUID_TEXT_SIZE, "%08x-%04x-%04x-%02x%02x-%02x%02x%02x%02x%02x%02x",
             (unsigned)guid->data1, guid->data2, guid->data3, b[0], b[1], b[2], b[3], b[4], b[5],
             b[6], b[7]);
    return text;
}

bool cameo_guid_equal(const cameo_guid *a, const cameo_guid *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}
