// Checks whether a source file is the one that a compiler took a checksum of. Calls Nettle.
#ifndef CAMEO_REPORT_SYMBOLS_SOURCE_CHECKSUM_H
#define CAMEO_REPORT_SYMBOLS_SOURCE_CHECKSUM_H

#include "recording/records.h"

#include <stdbool.h>

/// Whether this is the size of an MD5, SHA-1, SHA-256, SHA-384 or SHA-512 checksum.
bool checksum_is_known(size_t size);

/// Also true if the file differs only as a checkout on another system makes it: by LF for CRLF or
/// the reverse, or by a UTF-8 byte order mark. Its lines are then the same.
bool checksum_matches(byte_range checksum, byte_range file);

#endif
