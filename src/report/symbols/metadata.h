// The streams, heaps and tables that assemblies and portable PDBs share (ECMA-335 II.24).
#ifndef CAMEO_REPORT_SYMBOLS_METADATA_H
#define CAMEO_REPORT_SYMBOLS_METADATA_H

#include "util/bytes.h"

/// What is missing or malformed is empty.
typedef struct {
    byte_range pdb, blobs, guids; // streams
    byte_range rows;              // of every table, one after another
    uint32_t row_counts[64];
    size_t string_size, guid_size, blob_size; // of an index into each heap
} metadata;

metadata metadata_parse(byte_range root);

byte_range metadata_blob(const metadata *md, uint32_t index);

#endif
