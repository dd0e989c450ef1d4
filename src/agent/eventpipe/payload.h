// Reads the payloads of the runtime's events in order, with no allocation: they come too often for
// the kit's reading by name. Their layouts are in spec/events.toml.
#ifndef CAMEO_AGENT_EVENTPIPE_PAYLOAD_H
#define CAMEO_AGENT_EVENTPIPE_PAYLOAD_H

#include "util/byte_reader.h"

#include <cameo.h>

enum {
    PAYLOAD_LONGEST_TEXT = 256, // in UTF-16 units
    PAYLOAD_INSTANCE_SIZE = 2,  // of the ClrInstanceID that most events have
};

static inline cursor payload_open(cameo_bytes payload)
{
    return (cursor){payload.data, 0, payload.size, false};
}

static inline uint64_t payload_u64(cursor *c)
{
    return cursor_unsigned(c, sizeof(uint64_t));
}

static inline uintptr_t payload_address(cursor *c)
{
    return (uintptr_t)cursor_unsigned(c, sizeof(uintptr_t));
}

/// Passes over a string, and returns a cursor on it for payload_text.
static inline cursor payload_skip_text(cursor *c)
{
    cursor text = *c;
    while (c->at + 1 < c->end && (c->data[c->at] || c->data[c->at + 1]))
        c->at += sizeof(cameo_char16);
    cursor_skip(c, sizeof(cameo_char16));
    return text;
}

/// Writes as much of the string as fits, as UTF-8.
static inline void payload_text(cursor c, char *text, size_t room)
{
    cameo_char16 units[PAYLOAD_LONGEST_TEXT];
    size_t length = 0;
    while (length < PAYLOAD_LONGEST_TEXT &&
           (units[length] = (cameo_char16)cursor_unsigned(&c, sizeof *units)) != 0)
        length++;
    cameo_raw_to_utf8(text, room, units, length);
}

#endif
