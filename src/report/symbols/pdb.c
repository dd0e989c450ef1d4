// Decodes the Document and MethodDebugInformation tables, which are a portable PDB's first two.
#include "report/symbols/pdb.h"

#include "report/symbols/assembly.h"

enum {
    METHOD_TABLE = 0x06,
    DOCUMENT_TABLE = 0x30,
    METHOD_DEBUG_TABLE = 0x31
};

recording_bytes pdb_id(const metadata *pdb)
{
    return bytes_slice(pdb->pdb, 0, ASSEMBLY_PDB_ID_SIZE);
}

static size_t document_row_size(const metadata *pdb)
{
    return 2 * (pdb->blob_size + pdb->guid_size);
}

void pdb_document_name(const metadata *pdb, uint32_t document, char *name, size_t capacity)
{
    uint32_t index =
        bytes_number(pdb->rows, (uint64_t)(document - 1) * document_row_size(pdb), pdb->blob_size);
    recording_bytes parts = metadata_blob(pdb, index);
    char separator = (char)bytes_number(parts, 0, 1);
    size_t length = 0;
    for (parts = bytes_from(parts, 1); parts.size;) {
        recording_bytes part = metadata_blob(pdb, metadata_take_unsigned(&parts));
        if (part.size + 2 > capacity - length)
            break;
        if (part.size)
            memcpy(name + length, part.data, part.size);
        length += part.size;
        if (separator && parts.size)
            name[length++] = separator;
    }
    name[length] = 0;
}

/// Takes the rest of a sequence point, after its IL offset. False if it is hidden.
static bool take_line(recording_bytes *points, uint32_t *line)
{
    uint32_t more_lines = metadata_take_unsigned(points);
    uint32_t columns = metadata_take_unsigned(points); // signed, if there are more lines
    if (!more_lines && !columns)
        return false;
    *line += *line ? (uint32_t)metadata_take_signed(points) : metadata_take_unsigned(points);
    metadata_take_unsigned(points); // the first column
    return true;
}

static pdb_place search_points(recording_bytes points, uint32_t document, uint32_t il_offset)
{
    metadata_take_unsigned(&points); // the signature of the locals
    if (!document)
        document = metadata_take_unsigned(&points);
    pdb_place found = {0};
    uint64_t offset = 0;
    uint32_t line = 0;
    for (bool first = true; points.size; first = false) {
        uint32_t step = metadata_take_unsigned(&points);
        offset += step;
        if (found.line && offset > il_offset)
            break;
        if (!step && !first)
            document = metadata_take_unsigned(&points);
        else if (take_line(&points, &line))
            found = (pdb_place){document, line};
    }
    return found;
}

pdb_place pdb_find(const metadata *pdb, uint32_t token, uint32_t il_offset)
{
    uint32_t row = (token & 0xffffff) - 1;
    if (token >> 24 != METHOD_TABLE || row >= pdb->row_counts[METHOD_DEBUG_TABLE])
        return (pdb_place){0};
    uint32_t documents = pdb->row_counts[DOCUMENT_TABLE];
    size_t document_size = documents > UINT16_MAX ? 4 : 2;
    uint64_t at = documents * (uint64_t)document_row_size(pdb) +
                  row * (uint64_t)(document_size + pdb->blob_size);
    recording_bytes points =
        metadata_blob(pdb, bytes_number(pdb->rows, at + document_size, pdb->blob_size));
    pdb_place place = search_points(points, bytes_number(pdb->rows, at, document_size),
                                    il_offset == RECORDING_NO_IL_OFFSET ? 0 : il_offset);
    return place.document - 1 < documents ? place : (pdb_place){0};
}
