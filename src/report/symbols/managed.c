// Matches a module to its assembly by MVID, and the assembly to its PDB by id.
#include "report/symbols/managed.h"

#include "report/symbols/assembly.h"
#include "report/symbols/symbol_cache.h"
#include "util/command/file.h"
#include "util/command/gzip.h"
#include "util/command/str.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_MANIFEST = 1024 * 1024,
    MANIFEST_ENTRY = 26,
};

typedef struct {
    text_pool *text;
    const recording_module *module;
    const char *folder;
    const char *module_folder; // the folder that the module was loaded from, with its last slash
    byte_range file, unpacked; // the second from a compressed single-file program
    assembly assembly;
    managed_symbols found;
} search;

static const char *join(const search *s, const char *first, const char *second, const char *third)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s%s", first, second, third);
    return text_intern(s->text, path);
}

static const char *prefix(const search *s, const char *text, size_t length)
{
    char part[PATH_MAX];
    snprintf(part, sizeof part, "%.*s", (int)(length < PATH_MAX ? length : PATH_MAX), text);
    return text_intern(s->text, part);
}

static const char *folder_of(const search *s, const char *path)
{
    return prefix(s, path, (size_t)(str_base_name(path) - path));
}

static bool try_image(search *s, byte_range image)
{
    assembly a = assembly_parse(image);
    bool same = a.mvid.size && (!s->module->mvid.size || bytes_equal(a.mvid, s->module->mvid));
    if (same)
        s->assembly = a;
    return same;
}

static bool try_assembly(search *s, const char *path)
{
    s->file = file_map(path);
    if (try_image(s, s->file))
        return true;
    if (s->file.data)
        s->found.mismatch =
            text_format(s->text,
                        "%s is not the build that was recorded, so its "
                        "source lines are left out; give the folder of that build with --symbols",
                        path);
    file_unmap(s->file);
    s->file = (byte_range){0};
    return false;
}

// An assembly is found by its name in the list of files that ends a single-file program. Before the
// name stand its 64-bit offset, size and compressed size or 0, its type, and the name's length.
static bool try_manifest(search *s)
{
    const char *name = str_base_name(s->module->path);
    size_t length = strlen(name);
    byte_range rest =
        bytes_from(s->file, s->file.size > MAX_MANIFEST ? s->file.size - MAX_MANIFEST : 0);
    for (const uint8_t *at;
         length && rest.size && (at = memmem(rest.data, rest.size, name, length));) {
        size_t offset = (size_t)(at - s->file.data);
        byte_range entry = bytes_slice(s->file, offset - MANIFEST_ENTRY, MANIFEST_ENTRY);
        rest = bytes_from(s->file, offset + 1);
        if (bytes_number(entry, MANIFEST_ENTRY - 1, 1) != length)
            continue;
        uint32_t start = bytes_number(entry, 0, 4), size = bytes_number(entry, 8, 4);
        uint32_t packed_size = bytes_number(entry, 16, 4);
        s->unpacked = inflate_bytes(bytes_slice(s->file, start, packed_size), size);
        if (try_image(s, packed_size ? s->unpacked : bytes_slice(s->file, start, size)))
            return true;
        free((void *)s->unpacked.data);
        s->unpacked = (byte_range){0};
    }
    return false;
}

static bool try_bundle(search *s, const char *path)
{
    s->file = file_map(path);
    if (try_manifest(s))
        return true;
    file_unmap(s->file);
    s->file = (byte_range){0};
    return false;
}

static bool try_executable(search *s, const char *path)
{
    bool found = try_bundle(s, path);
    size_t position = 0;
    for (const char *cached; !found && (cached = symbol_cache_next_library(path, &position));)
        found = try_bundle(s, cached);
    if (found)
        s->module_folder = folder_of(s, path);
    return found;
}

static void find_assembly(search *s, const catalog *c)
{
    const char *path = s->module->path;
    if ((s->folder && try_assembly(s, join(s, s->folder, "/", str_base_name(path)))) ||
        (*s->module_folder && try_assembly(s, path)) || s->found.mismatch || !s->module->mvid.size)
        return;
    for (size_t i = 0; i < c->record_count; i++) {
        const recording_record *r = &c->records[i];
        if (r->type == RECORDING_LIBRARY && !strstr(str_base_name(r->library.path), ".so") &&
            try_executable(s, r->library.path))
            return;
    }
}

static bool try_deflated(search *s, byte_range deflated, uint32_t size)
{
    byte_range pdb = inflate_bytes(deflated, size);
    if (pdb.data)
        s->found = (managed_symbols){metadata_parse(pdb), .inflated = (uint8_t *)pdb.data};
    return pdb.data;
}

static bool try_cached(search *s)
{
    cached_pdb cached = symbol_cache_find_pdb(s->module->pdb_id);
    if (cached.inflated_size)
        return try_deflated(s, cached.data, cached.inflated_size);
    s->found.pdb = metadata_parse(cached.data);
    return cached.data.size;
}

static bool try_pdb(search *s, const char *path, byte_range id)
{
    byte_range file = file_map(path);
    metadata pdb = metadata_parse(file);
    if (bytes_equal(pdb_id(&pdb), id)) {
        s->found = (managed_symbols){pdb, .mapped = file};
        return true;
    }
    if (file.data && !s->found.mismatch)
        s->found.mismatch =
            text_format(s->text,
                        "%s %s %s, so its source lines are left out; give the folder of the right "
                        "one with --symbols",
                        path, pdb.pdb.size ? "does not match" : "is not a portable PDB for",
                        str_base_name(s->module->path));
    file_unmap(file);
    return false;
}

static void find_pdb(search *s)
{
    byte_range id = s->module->pdb_id;
    const char *built = s->module->pdb_path;
    if (s->assembly.has_pdb) {
        id = (byte_range){s->assembly.pdb_id, PE_PDB_ID_SIZE};
        if (s->assembly.pdb_path.size)
            built = prefix(s, (const char *)s->assembly.pdb_path.data, s->assembly.pdb_path.size);
    }
    if (!id.size)
        return;
    const char *name = str_base_name(built);
    if (!(s->folder && try_pdb(s, join(s, s->folder, "/", name), id)) &&
        !try_pdb(s, join(s, s->module_folder, "", name), id) && name != built)
        try_pdb(s, built, id);
}

managed_symbols managed_open(const catalog *c, const recording_module *module, const char *folder)
{
    search s = {.text = c->text, .module = module, .folder = folder};
    if (try_cached(&s))
        return s.found;
    s.module_folder = folder_of(&s, module->path);
    find_assembly(&s, c);
    if (s.assembly.mvid.size)
        s.found.mismatch = NULL;
    if (!try_deflated(&s, s.assembly.embedded_pdb, s.assembly.embedded_pdb_size))
        find_pdb(&s);
    file_unmap(s.file);
    free((void *)s.unpacked.data);
    return s.found;
}

void managed_close(managed_symbols *symbols)
{
    file_unmap(symbols->mapped);
    free(symbols->inflated);
}
