// A portable PDB, an assembly that names or embeds one, or a program that bundles that assembly.
// Every part that is found lies within the file, and every line is in a document that exists.
#include "fake_files.h"

#include "report/symbols/assembly.h"
#include "report/symbols/managed.h"

enum {
    DOCUMENTS = 0x30,
    METHODS = 0x31
};

static bool within(byte_range part, fuzz_input file)
{
    return fuzz_within(part.data, part.size, file);
}

static void read_lines(const metadata *pdb)
{
    static const uint32_t offsets[] = {0, 20, 1000, RECORDING_NO_IL_OFFSET};
    uint32_t methods = pdb->row_counts[METHODS];
    for (uint32_t row = 0; row <= 16; row++) {
        uint32_t token = 0x06000000 | (row ? row : methods & 0xffffff);
        pdb_location place = {0};
        for (size_t i = 0; i < COUNT(offsets) && row <= methods; i++) {
            place = pdb_find(pdb, token, offsets[i]);
            CHECK(!place.line || place.document - 1 < pdb->row_counts[DOCUMENTS]);
        }
        char name[48];
        if (place.line) {
            pdb_document_name(pdb, place.document, name, sizeof name);
            CHECK(strlen(name) < sizeof name);
            fuzz_input blobs = {pdb->blobs.data, pdb->blobs.size};
            CHECK(within(pdb_document_checksum(pdb, place.document), blobs) &&
                  within(pdb_embedded_source(pdb, place.document), blobs));
        }
    }
}

static void open_module(const char *path, byte_range mvid, byte_range id)
{
    catalog c = {.text = text_pool_new()};
    catalog_add(&c, &(recording_record){.type = RECORDING_LIBRARY, .library.path = "program"});
    recording_module module = {1, path, mvid, id, "/built/app.pdb"};
    managed_symbols symbols = managed_open(&c, &module, NULL);
    read_lines(&symbols.pdb);
    managed_close(&symbols);
    catalog_free(&c);
    text_pool_free(c.text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input file = {data, size};
    fake_files_hold(file);
    metadata pdb = metadata_parse((byte_range){data, size});
    CHECK(within(pdb.pdb, file) && within(pdb.blobs, file) && within(pdb.guids, file) &&
          within(pdb.rows, file));
    assembly a = assembly_parse((byte_range){data, size});
    CHECK(within(a.mvid, file) && within(a.pdb_path, file) && within(a.embedded_pdb, file));
    // A module of a single-file program has no folder.
    open_module(size % 2 ? "app.dll" : "/app/app.dll", a.mvid, pdb_id(&pdb));
    return 0;
}
