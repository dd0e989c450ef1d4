// What an assembly's file says about its identity and its PDB.
#ifndef CAMEO_REPORT_SYMBOLS_ASSEMBLY_H
#define CAMEO_REPORT_SYMBOLS_ASSEMBLY_H

#include "util/pe.h"

/// Points into the image. What is missing or malformed is empty.
typedef struct {
    byte_range mvid;
    bool has_pdb; // a portable one
    uint8_t pdb_id[PE_PDB_ID_SIZE];
    byte_range pdb_path;        // where the compiler wrote it; may lack its final zero
    byte_range embedded_pdb;    // deflated
    uint32_t embedded_pdb_size; // once inflated
} assembly;

assembly assembly_parse(byte_range image);

#endif
