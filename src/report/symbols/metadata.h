// The container that assemblies and portable PDBs share: streams, heaps and tables (ECMA-335
// II.24).
#ifndef CAMEO_REPORT_SYMBOLS_METADATA_H
#define CAMEO_REPORT_SYMBOLS_METADATA_H

#include "report/symbols/bytes.h"

/// What is missing or malformed is empty.
typedef struct {
    recording_bytes pdb, blobs, guids; // streams
    recording_bytes rows;              // of every table, one after another
    uint32_t row_counts[64];
    size_t string_size, guid_size, blob_size; // of an index into each heap
} metadata;

metadata metadata_parse(recording_bytes root);

recording_bytes metadata_blob(const metadata *md, uint32_t index);

/// Takes a compressed number from the front of `blob`, which becomes empty if there is none.
uint32_t metadata_take_unsigned(recording_bytes *blob);
int32_t metadata_take_signed(recording_bytes *blob);

#endif
