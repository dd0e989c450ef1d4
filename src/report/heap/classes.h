// The recorded types of a snapshot, with their names as shown and their fields by offset.
#ifndef CAMEO_REPORT_HEAP_CLASSES_H
#define CAMEO_REPORT_HEAP_CLASSES_H

#include "report/heap/recorded.h"
#include "report/model/profile.h"
#include "util/command/map.h"

/// A reference's slot is one of these, or else counts its class's fields from 1.
enum {
    HEAP_SLOT_UNNAMED = 0,
    HEAP_SLOT_DEPENDENT = UINT16_MAX
};

typedef struct {
    uint32_t id;        // in the records
    uint32_t type;      // among the profile's; classes that read alike share one
    const char *method; // as in heap_path
    uint32_t first_element, element_size;
    const recording_heap_field *fields; // by offset, named as they are shown
    uint32_t field_count;
} recorded_class;

typedef struct {
    recorded_class *items; // the first is for objects whose type has no record
    size_t count;
    index_map by_id;
    recording_heap_field *fields;
    recording_heap_field *static_fields; // see statics.c
    const char *no_name;                 // the profile's one copy of ""
} class_table;

/// Also adds the types to the profile's heap, with no objects yet.
class_table class_table_new(profile *p, const heap_recorded *recorded, bool raw_names);

void class_table_free(class_table *classes);

/// The index of the class that a record calls `id`.
static inline uint32_t class_table_find(const class_table *classes, uint32_t id)
{
    if (id < classes->count && classes->items[id].id == id) // as the agent writes them
        return id;
    uint32_t index = map_get(&classes->by_id, id);
    return index == MAP_ABSENT ? 0 : index;
}

static inline uint16_t class_slot(const recorded_class *c, uint64_t offset)
{
    if (c->field_count && c->element_size)
        offset = (offset - c->first_element) % c->element_size;
    for (uint32_t low = 0, high = c->field_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (c->fields[middle].offset == offset)
            return (uint16_t)(middle + 1);
        if (c->fields[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return HEAP_SLOT_UNNAMED;
}

/// Equal names have one address.
static inline const char *class_slot_name(const class_table *classes, uint32_t owner, uint16_t slot)
{
    const recorded_class *c = &classes->items[owner];
    return slot && slot <= c->field_count ? c->fields[slot - 1].name : classes->no_name;
}

#endif
