// Finds the source line of a frame: in the recording, or else in a PDB or DWARF on this machine.
#ifndef CAMEO_REPORT_SYMBOLS_SOURCE_LINES_H
#define CAMEO_REPORT_SYMBOLS_SOURCE_LINES_H

#include "report/model/catalog.h"
#include "report/symbols/managed.h"
#include "report/symbols/native.h"

/// Fills the profile's documents and, if the options ask, its found lines. Zero the maps to start.
typedef struct {
    profile *p;
    const catalog *catalog;
    const profile_options *options;
    index_map document_by_text, found;
} source_lines;

/// Sets the frame's `document` and `line`, if they are known. Warns once of a PDB that was refused
/// and is needed. For `calls_lock`, see lock_lines.h.
void source_lines_find_managed(source_lines *s, managed_symbols *symbols,
                               const recording_method *method, uint32_t il_offset, bool calls_lock,
                               profile_frame *frame);

/// The same for a native frame. `library` may be NULL.
void source_lines_find_native(source_lines *s, native_library *library, recording_frame at,
                              profile_frame *frame);

void source_lines_free(source_lines *s);

#endif
