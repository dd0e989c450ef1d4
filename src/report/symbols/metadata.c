// Finds the streams and tables under a metadata root.
#include "report/symbols/metadata.h"

#include "util/byte_reader.h"

enum {
    WIDE_STRINGS = 1,
    WIDE_GUIDS = 2,
    WIDE_BLOBS = 4,
    EXTRA_DATA = 0x40,
    MAX_STREAM_NAME = 32
};

static void parse_tables(metadata *md, byte_range stream)
{
    uint32_t flags = bytes_number(stream, 6, 1);
    md->string_size = flags & WIDE_STRINGS ? 4 : 2;
    md->guid_size = flags & WIDE_GUIDS ? 4 : 2;
    md->blob_size = flags & WIDE_BLOBS ? 4 : 2;
    size_t at = 24;
    for (size_t table = 0; table < 64; table++) {
        if (bytes_number(stream, 8 + table / 8, 1) >> table % 8 & 1) {
            md->row_counts[table] = bytes_number(stream, at, 4);
            at += 4;
        }
    }
    md->rows = bytes_from(stream, at + (flags & EXTRA_DATA ? 4 : 0));
}

metadata metadata_parse(byte_range root)
{
    metadata md = {0};
    byte_range tables = {0};
    uint64_t at = 16 + (uint64_t)bytes_number(root, 12, 4);
    uint32_t count = bytes_match(root, 0, "BSJB", 4) ? bytes_number(root, at + 2, 2) : 0;
    for (at += 4; count && at < root.size; count--) {
        byte_range stream =
            bytes_slice(root, bytes_number(root, at, 4), bytes_number(root, at + 4, 4));
        at += 8;
        if (bytes_match(root, at, "#Pdb", 5))
            md.pdb = stream;
        else if (bytes_match(root, at, "#Blob", 6))
            md.blobs = stream;
        else if (bytes_match(root, at, "#GUID", 6))
            md.guids = stream;
        else if (bytes_match(root, at, "#~", 3) || bytes_match(root, at, "#-", 3))
            tables = stream;
        size_t length = 0;
        while (length < MAX_STREAM_NAME && bytes_number(root, at + length, 1))
            length++;
        at += length / 4 * 4 + 4;
    }
    parse_tables(&md, tables);
    return md;
}

byte_range metadata_blob(const metadata *md, uint32_t index)
{
    cursor c = {md->blobs.data, index, md->blobs.size, false};
    return cursor_bytes(&c, cursor_compressed(&c));
}
