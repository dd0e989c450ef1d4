// The shape of an event's payload, from its metadata or from the table of the runtime's events.
#ifndef KIT_EVENTS_LAYOUT_H
#define KIT_EVENTS_LAYOUT_H

#include <cameo/events.h>

typedef struct cameo__known_field {
    cameo_event_type type;
    const char *name;
} cameo__known_field;

typedef struct cameo__known_event {
    const char *name; // null for an id that is not known
    uint16_t first_field;
    uint16_t field_count;
} cameo__known_event;

extern const cameo__known_field cameo__known_fields[];
extern const cameo__known_event cameo__known_events[]; // by id
extern const size_t cameo__known_event_limit;

// A field in a tree: a struct's `inner` is its first field, and an array's is its element.
typedef struct cameo__shape {
    const char *name;
    cameo_event_type type;
    struct cameo__shape *inner;
    struct cameo__shape *next;
} cameo__shape;

typedef struct cameo__layout {
    const char *name;
    cameo__shape *fields;
    size_t count; // of shapes, at every depth
} cameo__layout;

cameo_hr cameo__parse_event_metadata(cameo_scope *s, cameo_bytes metadata, cameo__layout *layout);

// Converts UTF-16 that may be unaligned, and ends in a NUL.
cameo_string_result cameo__packed_text(cameo_scope *s, cameo_bytes text);

#endif
