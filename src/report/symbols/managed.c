// Matches a module to its assembly by MVID, and the assembly to its PDB by id. Calls zlib.
#include "report/symbols/managed.h"

#include "report/file.h"
#include "report/memory.h"
#include "report/symbols/assembly.h"

#include <limits.h>
#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    MAX_EMBEDDED_PDB = 512 * 1024 * 1024,
    BEST_DEFLATE_RATIO = 1032,
};

typedef struct {
    text_pool *text;
    const recording_module *module;
    const char *folder;
    const char *home; // the folder that the module was loaded from, with its last slash
    recording_bytes file;
    assembly assembly;
    managed_symbols found;
} search;

static const char *join(const search *s, const char *first, const char *second, const char *third)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s%s", first, second, third);
    return text_keep(s->text, path);
}

static const char *prefix(const search *s, const char *text, size_t length)
{
    char part[PATH_MAX];
    snprintf(part, sizeof part, "%.*s", (int)(length < PATH_MAX ? length : PATH_MAX), text);
    return text_keep(s->text, part);
}

static const char *folder_of(const search *s, const char *path)
{
    return prefix(s, path, (size_t)(text_base_name(path) - path));
}

static bool try_image(search *s, recording_bytes image)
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
        s->found.refusal =
            text_format(s->text,
                        "%s is not the build that was recorded, so its "
                        "source lines are left out; give the folder of that build with --symbols",
                        path);
    file_unmap(s->file);
    s->file = (recording_bytes){0};
    return false;
}

// Assemblies lie whole in a single-file executable, unless it was published with compression.
static bool try_bundle(search *s, const char *path)
{
    s->file = file_map(path);
    for (recording_bytes rest = s->file; rest.size; rest = bytes_from(rest, 1)) {
        const uint8_t *start = memmem(rest.data, rest.size, "MZ\x90", 4);
        if (!start)
            break;
        rest = bytes_from(rest, (size_t)(start - rest.data));
        if (try_image(s, rest)) {
            s->home = folder_of(s, path);
            return true;
        }
    }
    file_unmap(s->file);
    s->file = (recording_bytes){0};
    return false;
}

static void find_assembly(search *s, const catalog *c)
{
    const char *path = s->module->path;
    if ((s->folder && try_assembly(s, join(s, s->folder, "/", text_base_name(path)))) ||
        (*s->home && try_assembly(s, path)) || s->found.refusal || !s->module->mvid.size)
        return;
    for (size_t i = 0; i < c->record_count; i++) {
        const recording_record *r = &c->records[i];
        if (r->type == RECORDING_LIBRARY && !strstr(text_base_name(r->library.path), ".so") &&
            try_bundle(s, r->library.path))
            return;
    }
}

static bool try_embedded(search *s)
{
    const assembly *a = &s->assembly;
    if (!a->embedded_pdb.size || a->embedded_pdb_size > MAX_EMBEDDED_PDB ||
        a->embedded_pdb_size / BEST_DEFLATE_RATIO > a->embedded_pdb.size)
        return false;
    uint8_t *inflated = memory_new(a->embedded_pdb_size, 1);
    z_stream stream = {
        .next_in = a->embedded_pdb.data,
        .avail_in = (uInt)a->embedded_pdb.size,
        .next_out = inflated,
        .avail_out = a->embedded_pdb_size,
    };
    bool whole =
        inflateInit2(&stream, -MAX_WBITS) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    if (whole)
        s->found = (managed_symbols){metadata_parse((recording_bytes){inflated, stream.total_out}),
                                     .inflated = inflated};
    else
        free(inflated);
    return whole;
}

static bool try_pdb(search *s, const char *path, recording_bytes id)
{
    recording_bytes file = file_map(path);
    metadata pdb = metadata_parse(file);
    if (bytes_equal(pdb_id(&pdb), id)) {
        s->found = (managed_symbols){pdb, .mapped = file};
        return true;
    }
    if (file.data && !s->found.refusal)
        s->found.refusal =
            text_format(s->text,
                        "%s %s %s, so its source lines are left out; give the folder of the right "
                        "one with --symbols",
                        path, pdb.pdb.size ? "does not match" : "is not a portable PDB for",
                        text_base_name(s->module->path));
    file_unmap(file);
    return false;
}

static void find_pdb(search *s)
{
    recording_bytes id = s->module->pdb_id;
    const char *built = s->module->pdb_path;
    if (s->assembly.has_pdb) {
        id = (recording_bytes){s->assembly.pdb_id, ASSEMBLY_PDB_ID_SIZE};
        if (s->assembly.pdb_path.size)
            built = prefix(s, (const char *)s->assembly.pdb_path.data, s->assembly.pdb_path.size);
    }
    if (!id.size)
        return;
    const char *name = text_base_name(built);
    if (!(s->folder && try_pdb(s, join(s, s->folder, "/", name), id)) &&
        !try_pdb(s, join(s, s->home, "", name), id) && name != built)
        try_pdb(s, built, id);
}

managed_symbols managed_open(const catalog *c, const recording_module *module, const char *folder)
{
    search s = {.text = c->text, .module = module, .folder = folder};
    s.home = folder_of(&s, module->path);
    find_assembly(&s, c);
    if (s.assembly.mvid.size)
        s.found.refusal = NULL;
    if (!try_embedded(&s))
        find_pdb(&s);
    file_unmap(s.file);
    return s.found;
}

void managed_close(managed_symbols *symbols)
{
    file_unmap(symbols->mapped);
    free(symbols->inflated);
}
