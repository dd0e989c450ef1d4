// Turns the documents of recordings, PDBs and DWARF into the profile's, once each.
#include "report/symbols/source_lines.h"

#include "report/symbols/lock_lines.h"
#include "util/command/memory.h"

#include <inttypes.h>
#include <limits.h>

static uint32_t add_document(source_lines *s, const recording_document *document)
{
    profile *p = s->p;
    profile_document added = {.path = text_safe(p->text, document->path), .built = document->built};
    if (document->checksum.size && document->checksum.size <= sizeof added.checksum) {
        added.checksum_size = document->checksum.size;
        memcpy(added.checksum, document->checksum.data, added.checksum_size);
    }
    const char *key = text_format(p->text, "%" PRIx32 " %" PRIu64 " %s",
                                  bytes_number(document->checksum, 0, 4), added.built, added.path);
    uint32_t index = map_intern(&s->document_by_text, (uintptr_t)key, (uint32_t)p->document_count);
    if (index == p->document_count)
        APPEND(p->documents, p->document_count, added);
    return index + 1;
}

static uint32_t add_pdb_document(source_lines *s, const metadata *pdb, uint32_t number)
{
    char path[PATH_MAX];
    pdb_document_name(pdb, number, path, sizeof path);
    uint32_t id = add_document(
        s, &(recording_document){.path = path, .checksum = pdb_document_checksum(pdb, number)});
    profile_document *document = &s->p->documents[id - 1];
    if (s->options->lines && !document->is_searched) {
        document->is_searched = true;
        byte_range source = pdb_embedded_source(pdb, number);
        if (source.size)
            document->embedded = (byte_range){
                memcpy(memory_new(source.size, 1), source.data, source.size), source.size};
    }
    return id;
}

static bool gives_lines(const source_lines *s)
{
    return s->options->lines || (s->options->site_lines && !s->p->physical) ||
           s->p->events[RECORDING_EVENT_REQUEST].recorded;
}

/// False if the recording says nothing of this offset.
static bool find_recorded(source_lines *s, profile_found_line wanted, profile_frame *frame)
{
    const recording_line *line =
        catalog_find_line(s->catalog, wanted.method, wanted.library, wanted.line.offset);
    const recording_record *document =
        line ? catalog_find(s->catalog, RECORDING_DOCUMENT, line->document) : NULL;
    if (document && line->line && gives_lines(s)) {
        frame->document = add_document(s, &document->document);
        frame->line = line->line;
    }
    return line != NULL;
}

static void use_found(source_lines *s, profile_found_line found, bool replaces,
                      profile_frame *frame)
{
    profile *p = s->p;
    if (gives_lines(s)) {
        frame->document = found.line.document;
        frame->line = found.line.line;
    }
    // Method and library ids are two spaces, and neither comes near 2^31.
    uint64_t key =
        map_pair(found.method << 1 | found.library << 1 | !found.method, found.line.offset);
    uint32_t next = (uint32_t)p->found_line_count;
    if (!s->options->find_lines)
        return;
    uint32_t index = map_intern(&s->found, key, next);
    if (index == next)
        APPEND(p->found_lines, p->found_line_count, found);
    else if (replaces)
        p->found_lines[index] = found;
}

// A PDB that was found comes first, since it may also hold the source.
void source_lines_find_managed(source_lines *s, managed_symbols *symbols,
                               const recording_method *method, uint32_t il_offset, bool calls_lock,
                               profile_frame *frame)
{
    profile_found_line found = {.method = method->id, .line.offset = il_offset};
    if (symbols->pdb.pdb.size) {
        pdb_location location = pdb_find(&symbols->pdb, method->token, il_offset);
        found.line.line = location.line;
        found.line.document =
            location.line ? add_pdb_document(s, &symbols->pdb, location.document) : 0;
        bool is_lock_statement = calls_lock && location.line && location.next_line;
        if (is_lock_statement) {
            uint32_t exact = lock_lines_find(&s->p->documents[found.line.document - 1],
                                             location.line, location.next_line);
            found.line.line = exact ? exact : location.next_line;
            frame->is_before_line = !exact && gives_lines(s);
        }
        use_found(s, found, is_lock_statement, frame);
    } else if (!find_recorded(s, found, frame) && symbols->mismatch && s->options->lines) {
        APPEND(s->p->warnings, s->p->warning_count, symbols->mismatch);
        symbols->mismatch = NULL;
    }
}

// The separate debug files of a system's libraries take too long to read after every recording.
void source_lines_find_native(source_lines *s, native_library *library, recording_frame at,
                              profile_frame *frame)
{
    profile_found_line found = {.library = at.code, .line.offset = at.offset};
    if (find_recorded(s, found, frame) || !library ||
        (!s->options->lines && !native_has_own_lines(library)))
        return;
    recording_document document = {.built = native_build_time(library)};
    found.line.line = native_line(library, at.offset, &document.path);
    if (found.line.line) {
        found.line.document = add_document(s, &document);
        use_found(s, found, false, frame);
    }
}

void source_lines_free(source_lines *s)
{
    map_free(&s->document_by_text);
    map_free(&s->found);
}
