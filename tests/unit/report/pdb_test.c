// Assemblies and portable PDBs as the C# compiler wrote them, then cut and damaged.
#include "report/symbols/assembly.h"
#include "report/symbols/managed.h"
#include "report/symbols/source_checksum.h"
#include "util/command/file.h"
#include "util/command/gzip.h"

#include "random.h"
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

#define ASSEMBLY TESTS_DIR "/data/Points.dll"

enum {
    SUM = 0x06000001
};

static managed_symbols open_points(text_pool *text)
{
    return managed_open(&(catalog){.text = text},
                        &(recording_module){.path = ASSEMBLY, .pdb_path = ""}, NULL);
}

static void expect_location(const metadata *pdb, uint32_t il_offset, const char *file,
                            uint32_t line)
{
    pdb_location location = pdb_find(pdb, SUM, il_offset);
    char name[64];
    pdb_document_name(pdb, location.document, name, sizeof name);
    assert_int_equal(location.line, line);
    assert_string_equal(name, file);
}

static void lines_go_forwards_backwards_and_across_files(void **state)
{
    text_pool *text = text_pool_new();
    managed_symbols symbols = open_points(text);
    expect_location(&symbols.pdb, RECORDING_NO_IL_OFFSET, "/src/Points.cs", 9);
    expect_location(&symbols.pdb, 4, "/src/Points.cs", 10); // hidden: the jump to the loop's test
    expect_location(&symbols.pdb, 9, "/src/Points.cs", 11);
    expect_location(&symbols.pdb, 10, "/src/Points.cs", 10);
    expect_location(&symbols.pdb, 18, "/src/Other.cs", 70000);
    assert_int_equal(pdb_find(&symbols.pdb, SUM + 1, 0).line, 0);
    assert_int_equal(pdb_find(&symbols.pdb, 0, 0).line, 0);
    managed_close(&symbols);
    text_pool_free(text);
}

// Removes the file.
static void expect_pdb_in_bundle(const char *path, byte_range image)
{
    catalog c = {.text = text_pool_new()};
    catalog_add(&c, &(recording_record){RECORDING_LIBRARY, .library = {.code = 1, .path = path}});
    recording_module module = {
        .path = "Points.dll", .mvid = assembly_parse(image).mvid, .pdb_path = ""};
    managed_symbols symbols = managed_open(&c, &module, NULL);
    remove(path);
    expect_location(&symbols.pdb, 9, "/src/Points.cs", 11);
    managed_close(&symbols);
    catalog_free(&c);
    text_pool_free(c.text);
}

static void an_assembly_is_found_inside_a_single_file_program(void **state)
{
    byte_range image = file_map(ASSEMBLY);
    char path[] = "/tmp/cameo-bundle-XXXXXX";
    FILE *bundle = fdopen(mkstemp(path), "wb");
    static const char host[] = "\177ELF, and a false start: Points.dll";
    fwrite(host, 1, sizeof host, bundle);
    fwrite(image.data, 1, image.size, bundle);
    fwrite((uint64_t[]){sizeof host, image.size, 0}, 8, 3, bundle);
    fputs("\1\12Points.dll", bundle);
    fclose(bundle);
    expect_pdb_in_bundle(path, image);
    file_unmap(image);
}

static void an_assembly_is_found_inside_a_compressed_program(void **state)
{
    byte_range image = file_map(ASSEMBLY);
    uint8_t packed[8192];
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, image.data, image.size), Z_OK);
    char path[] = "/tmp/cameo-bundle-XXXXXX";
    FILE *bundle = fdopen(mkstemp(path), "wb");
    fwrite(packed, 1, size, bundle); // raw data follows zlib's two bytes
    fputs("a false start: \12Points.dll", bundle);
    fwrite((uint64_t[]){2, image.size, size - 2}, 8, 3, bundle);
    fputs("\1\12Points.dll", bundle);
    fclose(bundle);
    expect_pdb_in_bundle(path, image);
    file_unmap(image);
}

static void a_document_has_its_checksum_and_its_text(void **state)
{
    text_pool *text = text_pool_new();
    managed_symbols symbols = open_points(text);
    uint32_t document = pdb_find(&symbols.pdb, SUM, 9).document;
    byte_range file = file_map(TESTS_DIR "/data/Points.cs");
    byte_range checksum = pdb_document_checksum(&symbols.pdb, document);
    assert_true(checksum_matches(checksum, file));
    assert_false(checksum_matches(checksum, bytes_from(file, 1)));

    byte_range packed = pdb_embedded_source(&symbols.pdb, document);
    byte_range source = inflate_bytes(bytes_from(packed, 4), bytes_number(packed, 0, 4));
    assert_true(bytes_equal(source, file));
    assert_int_equal(pdb_embedded_source(&symbols.pdb, document + 2).size, 0);
    assert_int_equal(pdb_document_checksum(&symbols.pdb, document + 2).size, 0);
    free((void *)source.data);
    file_unmap(file);
    managed_close(&symbols);
    text_pool_free(text);
}

static void a_size_that_no_embedded_pdb_could_have_is_refused(void **state)
{
    byte_range image = file_map(ASSEMBLY);
    char path[] = "/tmp/cameo-assembly-XXXXXX";
    FILE *copy = fdopen(mkstemp(path), "wb");
    fwrite(image.data, 1, image.size, copy);
    fseek(copy, assembly_parse(image).embedded_pdb.data - 4 - image.data, SEEK_SET);
    fwrite(&(uint32_t){400 << 20}, 4, 1, copy);
    fclose(copy);

    catalog c = {.text = text_pool_new()};
    managed_symbols symbols =
        managed_open(&c, &(recording_module){.path = path, .pdb_path = ""}, NULL);
    remove(path);
    assert_null(symbols.inflated);
    text_pool_free(c.text);
    file_unmap(image);
}

/// A damaged copy in a block of its exact size, so that a sanitizer sees any read past its end.
static byte_range damaged(rng *r, byte_range intact)
{
    size_t size = rng_below(r, 4) ? intact.size : 1 + rng_below(r, intact.size);
    uint8_t *copy = memcpy(malloc(size), intact.data, size);
    rng_damage(r, copy, size);
    rng_damage(r, copy, size < 700 ? size : 700); // the headers
    return (byte_range){copy, size};
}

static void expect_within(byte_range part, byte_range whole)
{
    assert_true(!part.size ||
                (part.data >= whole.data && part.data + part.size <= whole.data + whole.size));
}

static void any_assembly_is_read_within_bounds(void **state)
{
    byte_range intact = file_map(ASSEMBLY);
    assert_int_equal(assembly_parse(intact).mvid.size, 16);
    rng r = {6};
    for (int round = 0; round < 30000; round++) {
        byte_range image = damaged(&r, intact);
        assembly a = assembly_parse(image);
        expect_within(a.mvid, image);
        expect_within(a.pdb_path, image);
        expect_within(a.embedded_pdb, image);
        free((void *)image.data);
    }
    file_unmap(intact);
}

static void any_pdb_is_read_within_bounds(void **state)
{
    text_pool *text = text_pool_new();
    managed_symbols symbols = open_points(text);
    byte_range file = file_map(ASSEMBLY);
    byte_range intact = {symbols.inflated, assembly_parse(file).embedded_pdb_size};
    rng r = {7};
    for (int round = 0; round < 30000; round++) {
        byte_range bytes = damaged(&r, intact);
        metadata pdb = metadata_parse(bytes);
        expect_within(pdb_id(&pdb), bytes);
        pdb_location location = pdb_find(&pdb, SUM, (uint32_t)rng_below(&r, 24));
        char name[12];
        pdb_document_name(&pdb, location.document, name, sizeof name);
        assert_in_range(strlen(name), 0, sizeof name - 1);
        expect_within(pdb_document_checksum(&pdb, location.document), bytes);
        expect_within(pdb_embedded_source(&pdb, location.document), bytes);
        free((void *)bytes.data);
    }
    file_unmap(file);
    managed_close(&symbols);
    text_pool_free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_go_forwards_backwards_and_across_files),
        cmocka_unit_test(an_assembly_is_found_inside_a_single_file_program),
        cmocka_unit_test(an_assembly_is_found_inside_a_compressed_program),
        cmocka_unit_test(a_document_has_its_checksum_and_its_text),
        cmocka_unit_test(a_size_that_no_embedded_pdb_could_have_is_refused),
        cmocka_unit_test(any_assembly_is_read_within_bounds),
        cmocka_unit_test(any_pdb_is_read_within_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
