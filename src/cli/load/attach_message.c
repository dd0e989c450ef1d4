// Lays out the AttachProfiler messages, which are packed and little-endian.
#include "cli/load/attach_message.h"

#include "util/bytes.h"

#include <string.h>

static const char magic[] = "DOTNET_IPC_V1";

enum {
    HEADER_SIZE = 20,
    PROFILER_COMMANDS = 0x03,
    ATTACH_PROFILER = 0x01,
    SERVER_COMMANDS = 0xff,
    REPLY_OK = 0x00,
};

static uint8_t *put_number(uint8_t *at, size_t value, size_t width)
{
    for (size_t i = 0; i < width; i++)
        *at++ = (uint8_t)(value >> 8 * i);
    return at;
}

static uint8_t *put_bytes(uint8_t *at, const void *bytes, size_t size)
{
    if (size > 0)
        memcpy(at, bytes, size);
    return at + size;
}

static cameo_hr encode(cameo_scope *s, const cli_attach_request *request, uint8_t *at, size_t *size)
{
    cameo_utf16 path = CAMEO_TRY(cameo_to_utf16(s, request->path));
    size_t units = path.length + 1;
    *size = HEADER_SIZE + 4 + sizeof request->guid.bytes + 4 + 2 * units + 4 + request->data.size;
    if (*size > CLI_ATTACH_MAX_REQUEST)
        return CAMEO_E_LIMIT;

    at = put_bytes(at, magic, sizeof magic);
    at = put_number(at, *size, 2);
    at = put_bytes(at, (const uint8_t[]){PROFILER_COMMANDS, ATTACH_PROFILER, 0, 0}, 4);
    at = put_number(at, request->timeout_ms, 4);
    at = put_bytes(at, request->guid.bytes, sizeof request->guid.bytes);
    at = put_number(at, units, 4);
    for (size_t i = 0; i < units; i++)
        at = put_number(at, path.data[i], 2);
    at = put_number(at, request->data.size, 4);
    put_bytes(at, request->data.data, request->data.size);
    return CAMEO_OK;
}

cameo_hr cli_attach_encode(const cli_attach_request *request, uint8_t *message, size_t *size)
{
    cameo_scope scope;
    cameo_scope_open(&scope);
    cameo_hr hr = encode(&scope, request, message, size);
    cameo_scope_close(&scope);
    return hr;
}

cameo_hr cli_attach_decode(const uint8_t reply[CLI_ATTACH_REPLY_SIZE])
{
    const uint8_t *command = reply + sizeof magic + 2;
    if (memcmp(reply, magic, sizeof magic) != 0 || command[0] != SERVER_COMMANDS)
        return CAMEO_E_UNKNOWN_MAGIC;
    uint32_t code = bytes_load32(reply + HEADER_SIZE);
    return command[1] == REPLY_OK || cameo_failed(CAMEO_HR(code)) ? CAMEO_HR(code) : CAMEO_E_FAIL;
}
