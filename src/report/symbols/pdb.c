// Decodes a portable PDB's Document, MethodDebugInformation and CustomDebugInformation tables.
#include "report/symbols/pdb.h"

#include "recording/records.h"
#include "util/byte_reader.h"
#include "util/pe.h"

enum {
    METHOD_TABLE = 0x06,
    DOCUMENT_TABLE = 0x30,
    METHOD_DEBUG_TABLE,
    SCOPE_TABLE,
    VARIABLE_TABLE,
    CONSTANT_TABLE,
    IMPORT_TABLE,
    STATE_MACHINE_TABLE,
    CUSTOM_TABLE,
    PARENT_TAG_BITS = 5, // in a row of CUSTOM_TABLE
    DOCUMENT_TAG = 22,
    GUID_SIZE = 16,
};

byte_range pdb_id(const metadata *pdb)
{
    return bytes_slice(pdb->pdb, 0, PE_PDB_ID_SIZE);
}

static size_t document_row_size(const metadata *pdb)
{
    return 2 * (pdb->blob_size + pdb->guid_size);
}

void pdb_document_name(const metadata *pdb, uint32_t document, char *name, size_t capacity)
{
    uint32_t index =
        bytes_number(pdb->rows, (uint64_t)(document - 1) * document_row_size(pdb), pdb->blob_size);
    byte_range blob = metadata_blob(pdb, index);
    cursor parts = cursor_over(blob.data, blob.size);
    char separator = (char)cursor_u8(&parts);
    size_t length = 0;
    while (cursor_has_more(&parts)) {
        byte_range part = metadata_blob(pdb, cursor_compressed(&parts));
        if (part.size + 2 > capacity - length)
            break;
        if (part.size)
            memcpy(name + length, part.data, part.size);
        length += part.size;
        if (separator && cursor_has_more(&parts))
            name[length++] = separator;
    }
    name[length] = 0;
}

byte_range pdb_document_checksum(const metadata *pdb, uint32_t document)
{
    if (document - 1 >= pdb->row_counts[DOCUMENT_TABLE])
        return (byte_range){0};
    uint64_t row = (uint64_t)(document - 1) * document_row_size(pdb);
    return metadata_blob(
        pdb, bytes_number(pdb->rows, row + pdb->blob_size + pdb->guid_size, pdb->blob_size));
}

// The counts of the assembly's own tables follow the id, an entry point and a mask of those tables.
static uint32_t row_count(const metadata *pdb, size_t table)
{
    if (table >= DOCUMENT_TABLE)
        return pdb->row_counts[table];
    size_t mask = PE_PDB_ID_SIZE + 4;
    size_t at = mask + 8;
    bool is_present = false;
    for (size_t i = 0; i <= table; i++) {
        at += is_present ? 4 : 0;
        is_present = bytes_number(pdb->pdb, mask + i / 8, 1) >> i % 8 & 1;
    }
    return is_present ? bytes_number(pdb->pdb, at, 4) : 0;
}

static uint64_t index_size(const metadata *pdb, size_t table)
{
    return row_count(pdb, table) > UINT16_MAX ? 4 : 2;
}

static size_t parent_size(const metadata *pdb)
{
    static const uint8_t parents[] = {0x00, 0x01, 0x02, 0x04, 0x06, 0x08, 0x09, 0x0a, 0x0e,
                                      0x11, 0x14, 0x17, 0x1a, 0x1b, 0x20, 0x23, 0x26, 0x27,
                                      0x28, 0x2a, 0x2b, 0x2c, 0x30, 0x32, 0x33, 0x34, 0x35};
    for (size_t i = 0; i < sizeof parents; i++)
        if (row_count(pdb, parents[i]) >> (16 - PARENT_TAG_BITS))
            return 4;
    return 2;
}

static byte_range custom_rows(const metadata *pdb)
{
    uint64_t method = index_size(pdb, METHOD_TABLE);
    uint64_t import = index_size(pdb, IMPORT_TABLE);
    const uint64_t row_sizes[CUSTOM_TABLE - DOCUMENT_TABLE] = {
        document_row_size(pdb),
        index_size(pdb, DOCUMENT_TABLE) + pdb->blob_size,
        method + import + index_size(pdb, VARIABLE_TABLE) + index_size(pdb, CONSTANT_TABLE) + 8,
        4 + pdb->string_size,
        pdb->string_size + pdb->blob_size,
        import + pdb->blob_size,
        2 * method,
    };
    uint64_t at = 0;
    for (size_t table = DOCUMENT_TABLE; table < CUSTOM_TABLE; table++)
        at += pdb->row_counts[table] * row_sizes[table - DOCUMENT_TABLE];
    return bytes_from(pdb->rows, at);
}

byte_range pdb_embedded_source(const metadata *pdb, uint32_t document)
{
    static const char kind[] = "\x1b\x57\x8a\x0e\x26\x69\x6e\x46\xb4\xad\x8a\xb0\x46\x11\xf5\xfe";
    size_t parent = parent_size(pdb);
    byte_range rows = custom_rows(pdb);
    for (uint32_t i = 0; i < pdb->row_counts[CUSTOM_TABLE] && rows.size; i++) {
        uint64_t guid = bytes_number(rows, parent, pdb->guid_size);
        if (bytes_number(rows, 0, parent) == (document << PARENT_TAG_BITS | DOCUMENT_TAG) &&
            bytes_match(pdb->guids, (guid - 1) * GUID_SIZE, kind, GUID_SIZE))
            return metadata_blob(pdb, bytes_number(rows, parent + pdb->guid_size, pdb->blob_size));
        rows = bytes_from(rows, parent + pdb->guid_size + pdb->blob_size);
    }
    return (byte_range){0};
}

/// Takes the rest of a sequence point, after its IL offset. False if it is hidden.
static bool take_line(cursor *points, uint32_t *line)
{
    uint32_t more_lines = cursor_compressed(points);
    uint32_t columns = cursor_compressed(points); // signed, if there are more lines
    if (!more_lines && !columns)
        return false;
    *line += *line ? (uint32_t)cursor_compressed_signed(points) : cursor_compressed(points);
    cursor_compressed(points); // the first column
    return true;
}

static pdb_location search_points(cursor points, uint32_t document, uint32_t il_offset)
{
    cursor_compressed(&points); // the signature of the locals
    if (!document)
        document = cursor_compressed(&points);
    pdb_location found = {0};
    uint64_t offset = 0;
    uint32_t line = 0;
    for (bool first = true; cursor_has_more(&points); first = false) {
        uint32_t step = cursor_compressed(&points);
        offset += step;
        if (!step && !first) {
            document = cursor_compressed(&points);
        } else if (take_line(&points, &line)) {
            if (!found.line || offset <= il_offset)
                found = (pdb_location){document, line, 0};
            if (offset > il_offset && document == found.document)
                found.next_line = line;
            if (offset >= il_offset)
                break;
        }
    }
    return found;
}

pdb_location pdb_find(const metadata *pdb, uint32_t token, uint32_t il_offset)
{
    uint32_t row = (token & 0xffffff) - 1;
    if (token >> 24 != METHOD_TABLE || row >= pdb->row_counts[METHOD_DEBUG_TABLE])
        return (pdb_location){0};
    uint32_t documents = pdb->row_counts[DOCUMENT_TABLE];
    size_t document_size = documents > UINT16_MAX ? 4 : 2;
    uint64_t at = documents * (uint64_t)document_row_size(pdb) +
                  row * (uint64_t)(document_size + pdb->blob_size);
    byte_range points =
        metadata_blob(pdb, bytes_number(pdb->rows, at + document_size, pdb->blob_size));
    pdb_location location = search_points(cursor_over(points.data, points.size),
                                          bytes_number(pdb->rows, at, document_size),
                                          il_offset == RECORDING_NO_IL_OFFSET ? 0 : il_offset);
    return location.document - 1 < documents ? location : (pdb_location){0};
}
