// Inflates what .NET deflates: embedded PDBs, embedded source and bundled assemblies. Calls zlib.
#ifndef CAMEO_REPORT_SYMBOLS_INFLATE_H
#define CAMEO_REPORT_SYMBOLS_INFLATE_H

#include "recording/records.h"

/// A block for the caller to free. Empty if the data is damaged, or is not `size` bytes or fewer.
byte_range inflate_bytes(byte_range deflated, uint64_t size);

#endif
