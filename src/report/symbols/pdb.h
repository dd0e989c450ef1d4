// Source lines from a portable PDB. Any bytes are safe to pass.
#ifndef CAMEO_REPORT_SYMBOLS_PDB_H
#define CAMEO_REPORT_SYMBOLS_PDB_H

#include "report/symbols/metadata.h"

/// The 20 bytes that its assembly also holds; empty if this is no portable PDB.
byte_range pdb_id(const metadata *pdb);

typedef struct {
    uint32_t document;
    uint32_t line;      // 0 if there is none
    uint32_t next_line; // of the next statement in that document, unless one starts at the offset
} pdb_location;

/// The statement that holds `il_offset` in the method `token`. Code that the compiler hid counts as
/// the statement before it, and RECORDING_NO_IL_OFFSET as the method's first.
pdb_location pdb_find(const metadata *pdb, uint32_t token, uint32_t il_offset);

/// Writes a document's path, cut to fit.
void pdb_document_name(const metadata *pdb, uint32_t document, char *name, size_t capacity);

/// Of the bytes that the compiler read. Empty if it took none, as for a file that only #line names.
byte_range pdb_document_checksum(const metadata *pdb, uint32_t document);

/// A document's text, if the PDB holds it: a 32-bit size, then that many bytes deflated; or 0, then
/// the bytes as they are.
byte_range pdb_embedded_source(const metadata *pdb, uint32_t document);

#endif
