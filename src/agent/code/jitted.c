// Decodes method events. Calls the index and code_header.h.
#include "agent/code/jitted.h"

#include "agent/code/code_header.h"
#include "agent/code/heap_scan.h"
#include "agent/code/il_maps.h"

#include <string.h>

enum {
    FLAG_DYNAMIC = 0x1,
    FLAG_GENERIC = 0x2,
    FLAG_JITTED = 0x8,
    FLAG_HELPER = 0x10,
    TIER_SHIFT = 7, // three bits, which count as recording_tier does
    LONGEST_NAME = 256,
};

typedef struct {
    uintptr_t function, module, start;
    uint32_t size, flags;
    cursor rest;
} method_event;

static bool read_event(cameo_bytes payload, method_event *event)
{
    cursor c = {payload.data, 0, payload.size, false};
    event->function = cursor_unsigned(&c, 8);
    event->module = cursor_unsigned(&c, 8);
    event->start = cursor_unsigned(&c, 8);
    event->size = cursor_u32(&c);
    cursor_u32(&c); // the token
    event->flags = cursor_u32(&c);
    event->rest = c;
    return !c.failed;
}

// The runtime always sends a dynamic method's name. Taking it now spares asking for it later, when
// the method may be gone.
static void read_name(cursor c, char *name, size_t room)
{
    while (cursor_unsigned(&c, 2) != 0) // the namespace
        continue;
    cameo_char16 units[LONGEST_NAME];
    size_t length = 0;
    while (length < LONGEST_NAME && (units[length] = (cameo_char16)cursor_unsigned(&c, 2)) != 0)
        length++;
    cameo_raw_to_utf8(name, room, units, length);
}

static void add(const method_event *event)
{
    if (!(event->flags & (FLAG_JITTED | FLAG_HELPER)))
        return;
    code_kind kind = event->flags & FLAG_HELPER    ? CODE_STUB
                     : event->flags & FLAG_DYNAMIC ? CODE_DYNAMIC
                                                   : CODE_JITTED;
    char name[LONGEST_NAME * 3 + 1];
    if (kind != CODE_JITTED)
        read_name(event->rest, name, sizeof name);
    code_entry *entry = code_header_new_entry(kind, event->start, event->size, event->function,
                                              kind == CODE_JITTED ? NULL : name);
    if (!entry)
        return;
    entry->module = event->module;
    entry->tier = event->flags >> TIER_SHIFT & 7;
    entry->generic = event->flags & FLAG_GENERIC;
    code_index_add(entry);
    il_maps_on_load(event->start);
}

// What the runtime calls a helper may lie in its own library, which has better tables.
static bool may_replace(const method_event *event)
{
    unsigned ticket = code_index_enter();
    const code_entry *there = code_index_find(event->start);
    bool may = !there || !(event->flags & FLAG_HELPER) || there->kind > CODE_IMAGE;
    code_index_leave(ticket);
    return may;
}

void jitted_on_load(cameo_bytes payload)
{
    method_event event;
    if (read_event(payload, &event) && may_replace(&event))
        add(&event);
}

void jitted_on_unload(cameo_bytes payload)
{
    // Other code goes with its module. Its events, which another session may have turned on, come
    // before it has been described.
    method_event event;
    if (!read_event(payload, &event) || !(event.flags & FLAG_DYNAMIC))
        return;
    search_wait();
    code_index_remove(event.start, event.function);
}
