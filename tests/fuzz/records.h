// The input of the targets that read recordings: a few bytes of settings, then bare records.
// Checksums are added afterwards, and records.c mutates a record or a field at a time.
#ifndef TESTS_FUZZ_RECORDS_H
#define TESTS_FUZZ_RECORDS_H

#include "fuzz.h"
#include "recording/records.h"

#define RECORDS_SETTINGS_SIZE 8

/// Takes records up to the first end record, and makes a recording of them, in which each progress
/// record ends a chunk. The caller frees its data.
byte_range records_take_recording(fuzz_input *in);

#endif
