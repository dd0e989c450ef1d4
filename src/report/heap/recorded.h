// The records of a heap snapshot, collected as a recording is read.
#ifndef CAMEO_REPORT_HEAP_RECORDED_H
#define CAMEO_REPORT_HEAP_RECORDED_H

#include "recording/reader.h"
#include "util/command/text_pool.h"

/// Starts as zeroes. Its text is as recorded, not yet safe to show.
typedef struct {
    recording_heap_type *types;
    size_t type_count;
    recording_heap_field *fields;
    size_t field_count;
    recording_heap_range *ranges;
    size_t range_count;
    recording_heap_root *roots;
    size_t root_count;
    byte_range *packed; // in the recording's bytes
    size_t packed_count;
    recording_snapshot end;
    size_t end_count;
} heap_recorded;

/// Ignores a record that is no part of a snapshot.
void heap_recorded_add(heap_recorded *r, text_pool *text, const recording_record *record);

void heap_recorded_free(heap_recorded *r);

#endif
