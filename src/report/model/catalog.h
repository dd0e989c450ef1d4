// The definitions in a recording, by id: what its frames and samples refer to.
#ifndef CAMEO_REPORT_MODEL_CATALOG_H
#define CAMEO_REPORT_MODEL_CATALOG_H

#include "recording/reader.h"
#include "util/command/map.h"
#include "util/command/text_pool.h"

/// What the command adds to a recording once it is complete.
#define CATALOG_APPENDED_TYPES                                                       \
    (RECORDING_TYPE_BIT(RECORDING_SYMBOL) | RECORDING_TYPE_BIT(RECORDING_DOCUMENT) | \
     RECORDING_TYPE_BIT(RECORDING_LINES))

#define CATALOG_TYPES                                                               \
    (RECORDING_TYPE_BIT(RECORDING_LIBRARY) | RECORDING_TYPE_BIT(RECORDING_MODULE) | \
     RECORDING_TYPE_BIT(RECORDING_METHOD) | RECORDING_TYPE_BIT(RECORDING_CODE) |    \
     RECORDING_TYPE_BIT(RECORDING_IL_MAP) | RECORDING_TYPE_BIT(RECORDING_STRING) |  \
     CATALOG_APPENDED_TYPES)

/// Its text is as recorded, not yet safe to show.
typedef struct {
    text_pool *text;
    recording_record *records;
    size_t record_count;
    index_map by_id;
    recording_symbol *symbols;
    size_t symbol_count;
    bool symbols_sorted;
    recording_line *lines;
    size_t line_count;
    index_map line_by_method, line_by_library;
} catalog;

/// Copies a record of one of the CATALOG_TYPES.
void catalog_add(catalog *c, const recording_record *record);

/// What catalog_find knows such a record by. Not for a symbol, or for lines.
uint32_t catalog_id(const recording_record *record);

/// NULL if the recording has none. An IL map goes by its code's id.
const recording_record *catalog_find(const catalog *c, recording_type type, uint32_t id);

/// The recorded function that holds `address` in the library `code`, or NULL.
const recording_symbol *catalog_find_symbol(catalog *c, uint32_t code, uint64_t address);

/// What the recording says of an offset in the method or, if that is 0, in the library; or NULL.
const recording_line *catalog_find_line(const catalog *c, uint32_t method, uint32_t library,
                                        uint32_t offset);

void catalog_free(catalog *c);

#endif
