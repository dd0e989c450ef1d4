// The diagnostics protocol's AttachProfiler request and its reply, as bytes.
#ifndef CAMEO_CLI_LOAD_ATTACH_MESSAGE_H
#define CAMEO_CLI_LOAD_ATTACH_MESSAGE_H

#include "cli/base/values.h"

#include <cameo.h>

enum {
    CLI_ATTACH_MAX_REQUEST = UINT16_MAX, ///< The header's size field has 16 bits.
    CLI_ATTACH_REPLY_SIZE = 24,
};

typedef struct cli_attach_request {
    cli_guid guid;
    const char *path;
    cameo_bytes data;
    uint32_t timeout_ms;
} cli_attach_request;

/// Writes the request to `message`, which holds CLI_ATTACH_MAX_REQUEST bytes. Fails with
/// CAMEO_E_LIMIT if it does not fit, and otherwise only if the path is not UTF-8.
cameo_hr cli_attach_encode(const cli_attach_request *request, uint8_t *message, size_t *size);

/// The status in a reply; CAMEO_E_UNKNOWN_MAGIC if it is not one.
cameo_hr cli_attach_decode(const uint8_t reply[CLI_ATTACH_REPLY_SIZE]);

#endif
