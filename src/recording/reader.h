// Reads the records of a recording held in memory, skipping what is corrupt. Calls libc only.
#ifndef CAMEO_RECORDING_READER_H
#define CAMEO_RECORDING_READER_H

#include "recording/records.h"

#include <stdbool.h>

/// Enough of a file's start to tell what it is.
#define RECORDING_HEADER_SIZE 12

typedef enum {
    RECORDING_READABLE,
    RECORDING_EMPTY, // or cut inside its header
    RECORDING_FOREIGN,
    RECORDING_NEWER,
} recording_identity;

recording_identity recording_identify(const uint8_t *data, size_t size);

/// From a whole header: false for version 1, which has no async stacks and no requests.
bool recording_has_awaiters(const uint8_t *header);

typedef struct {
    recording_type type;
    union {
        recording_process process;
        recording_source source;
        recording_thread thread;
        recording_library library;
        recording_symbol symbol;
        recording_module module;
        recording_method method;
        recording_code code;
        recording_stack stack;
        recording_il_map il_map;
        recording_string string;
        recording_sample sample;
        recording_snapshot snapshot;
        recording_span span;
        recording_loss loss;
        recording_note note;
        recording_progress progress;
        recording_end end;
        recording_carry carry;
        recording_document document;
        recording_lines lines;
        recording_request request;
        recording_counter counter;
        recording_heap_type heap_type;
        recording_heap_field heap_field;
        recording_heap_objects heap_objects;
        recording_heap_range heap_range;
        recording_heap_root heap_root;
    };
} recording_record;

typedef struct {
    size_t cut_bytes;     // of an unfinished chunk at the end
    size_t corrupt_bytes; // in chunks that fail their checksum, and in malformed records
    bool out_of_memory;
} recording_damage;

/// Text is never NULL. Text and lists last until the visitor returns; bytes, as long as the data.
typedef void recording_visitor(void *context, const recording_record *record);

#define RECORDING_TYPE_BIT(type) (UINT32_C(1) << (type))

/// Visits, in the file's order, each intact record whose RECORDING_TYPE_BIT is in `types`. The data
/// must be RECORDING_READABLE. Takes time and memory in proportion to its size, whatever it holds.
recording_damage recording_read(const uint8_t *data, size_t size, uint32_t types,
                                recording_visitor *visit, void *context);

#endif
