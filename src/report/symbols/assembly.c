// Reads a PE file's debug directory, and its module's MVID.
#include "report/symbols/assembly.h"

#include "report/symbols/metadata.h"

enum {
    GUID_SIZE = 16
};

static byte_range read_mvid(const pe_image *pe)
{
    metadata md = metadata_parse(pe_file_bytes(pe, pe_metadata(pe)));
    // The first row of all is the module's: a generation, a name, the MVID.
    uint64_t index = bytes_number(md.rows, 2 + md.string_size, md.guid_size);
    return bytes_slice(md.guids, (index - 1) * GUID_SIZE, GUID_SIZE);
}

assembly assembly_parse(byte_range image)
{
    pe_image pe;
    pe_open_file(&pe, image);
    assembly a = {.mvid = read_mvid(&pe)};
    pe_pdb pdb;
    if (pe_read_pdb(&pe, &pdb) && pdb.is_portable) {
        a.has_pdb = true;
        memcpy(a.pdb_id, pdb.id, sizeof pdb.id);
        a.pdb_path = pe_file_bytes(&pe, pdb.path);
    }
    pe_debug_entry entry;
    if (pe_find_debug_entry(&pe, PE_DEBUG_EMBEDDED_PDB, "MPDB", &entry)) {
        byte_range data = pe_file_bytes(&pe, (pe_range){entry.address, entry.size});
        a.embedded_pdb_size = bytes_number(data, 4, 4);
        a.embedded_pdb = bytes_from(data, 8);
    }
    return a;
}
