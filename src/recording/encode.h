// Turns a record into its bytes. Calls libc only.
#ifndef CAMEO_RECORDING_ENCODE_H
#define CAMEO_RECORDING_ENCODE_H

#include "recording/records.h"

/// Encodes `record`, a struct of the given type, at `out`, and returns its size. With `out` NULL,
/// only measures it.
size_t recording_encode(uint8_t *out, recording_type type, const void *record);

/// Writes a number in LEB128, and returns its size. With `out` NULL, only measures it.
size_t recording_encode_number(uint8_t *out, uint64_t value);

#endif
