// Reads a PE file's debug directory, and its module's MVID.
#include "report/symbols/assembly.h"

#include "report/symbols/metadata.h"

enum {
    PE32_PLUS = 0x20b,
    SECTION_SIZE = 40,
    MAX_SECTIONS = 96,
    DEBUG_DIRECTORY = 6,
    CLI_DIRECTORY = 14,
    DEBUG_ENTRY_SIZE = 28,
    DEBUG_CODE_VIEW = 2,
    DEBUG_EMBEDDED_PDB = 17,
    PORTABLE_VERSION = 0x504d,
    GUID_SIZE = 16,
};

typedef struct {
    byte_range image, directories, sections;
} pe_file;

static pe_file parse_headers(byte_range image)
{
    byte_range header = bytes_from(image, bytes_number(image, 0x3c, 4));
    size_t section_count = bytes_number(header, 6, 2);
    if (!bytes_match(image, 0, "MZ", 2) || !bytes_match(header, 0, "PE\0", 4) ||
        section_count > MAX_SECTIONS)
        return (pe_file){0};
    byte_range optional = bytes_slice(header, 24, bytes_number(header, 20, 2));
    return (pe_file){
        image,
        bytes_from(optional, bytes_number(optional, 0, 2) == PE32_PLUS ? 112 : 96),
        bytes_slice(header, 24 + optional.size, section_count * SECTION_SIZE),
    };
}

/// What the address and size at `at` in `holder` refer to.
static byte_range follow(const pe_file *pe, byte_range holder, size_t at)
{
    uint32_t address = bytes_number(holder, at, 4);
    for (size_t section = 0; section < pe->sections.size; section += SECTION_SIZE) {
        uint32_t within = address - bytes_number(pe->sections, section + 12, 4);
        if (within < bytes_number(pe->sections, section + 16, 4))
            return bytes_slice(pe->image,
                               (uint64_t)bytes_number(pe->sections, section + 20, 4) + within,
                               bytes_number(holder, at + 4, 4));
    }
    return (byte_range){0};
}

static byte_range read_mvid(const pe_file *pe)
{
    byte_range cli_header = follow(pe, pe->directories, (size_t)8 * CLI_DIRECTORY);
    metadata md = metadata_parse(follow(pe, cli_header, 8));
    // The first row of all is the module's: a generation, a name, the MVID.
    uint64_t index = bytes_number(md.rows, 2 + md.string_size, md.guid_size);
    return bytes_slice(md.guids, (index - 1) * GUID_SIZE, GUID_SIZE);
}

static void read_debug_entry(assembly *a, byte_range image, byte_range entry)
{
    uint32_t type = bytes_number(entry, 12, 4);
    byte_range data = bytes_slice(image, bytes_number(entry, 24, 4), bytes_number(entry, 16, 4));
    if (type == DEBUG_CODE_VIEW && bytes_number(entry, 10, 2) == PORTABLE_VERSION &&
        bytes_match(data, 0, "RSDS", 4) && data.size >= 24) {
        a->has_pdb = true;
        memcpy(a->pdb_id, data.data + 4, GUID_SIZE);
        memcpy(a->pdb_id + GUID_SIZE, entry.data + 4, ASSEMBLY_PDB_ID_SIZE - GUID_SIZE);
        a->pdb_path = bytes_from(data, 24);
    } else if (type == DEBUG_EMBEDDED_PDB && bytes_match(data, 0, "MPDB", 4)) {
        a->embedded_pdb_size = bytes_number(data, 4, 4);
        a->embedded_pdb = bytes_from(data, 8);
    }
}

assembly assembly_parse(byte_range image)
{
    pe_file pe = parse_headers(image);
    assembly a = {.mvid = read_mvid(&pe)};
    byte_range entries = follow(&pe, pe.directories, (size_t)8 * DEBUG_DIRECTORY);
    for (; entries.size >= DEBUG_ENTRY_SIZE; entries = bytes_from(entries, DEBUG_ENTRY_SIZE))
        read_debug_entry(&a, image, entries);
    return a;
}
