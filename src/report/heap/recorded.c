// Copies the records of a heap snapshot, but for its objects.
#include "report/heap/recorded.h"

#include "util/command/memory.h"

#include <stdlib.h>

void heap_recorded_add(heap_recorded *r, text_pool *text, const recording_record *record)
{
    if (record->type == RECORDING_HEAP_TYPE) {
        recording_heap_type type = record->heap_type;
        type.name = text_intern(text, type.name);
        type.module = text_intern(text, type.module);
        type.method = text_intern(text, type.method);
        APPEND(r->types, r->type_count, type);
    } else if (record->type == RECORDING_HEAP_FIELD) {
        recording_heap_field field = record->heap_field;
        field.name = text_intern(text, field.name);
        APPEND(r->fields, r->field_count, field);
    } else if (record->type == RECORDING_HEAP_RANGE) {
        APPEND(r->ranges, r->range_count, record->heap_range);
    } else if (record->type == RECORDING_HEAP_ROOT) {
        APPEND(r->roots, r->root_count, record->heap_root);
    } else if (record->type == RECORDING_HEAP_OBJECTS) {
        APPEND(r->packed, r->packed_count, record->heap_objects.packed);
    } else if (record->type == RECORDING_SNAPSHOT &&
               record->snapshot.event == RECORDING_EVENT_HEAP) {
        r->end = record->snapshot;
        r->end_count++;
    }
}

void heap_recorded_free(heap_recorded *r)
{
    free(r->types);
    free(r->fields);
    free(r->ranges);
    free(r->roots);
    free(r->packed);
    *r = (heap_recorded){0};
}
