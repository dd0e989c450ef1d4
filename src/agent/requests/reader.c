// Reads objects in place, or through copies that cannot fault.
#include "agent/requests/reader.h"

#include "agent/code/code_map.h"
#include "agent/heap/objects.h"
#include "agent/unwind/memory.h"

#include <cameo.h>
#include <stdatomic.h>
#include <string.h>

enum {
    OLDEST_KNOWN_RUNTIME = 8,
    NEWEST_KNOWN_RUNTIME = 11,
    WORD = sizeof(uintptr_t),
    ARRAY_START = 2 * WORD,
    STRING_START = WORD + sizeof(uint32_t),
    SMALL_COPY = 192,
    MAX_COPY = 1024, // holds Kestrel's HttpProtocol, the largest object
};

typedef struct {
    uintptr_t address;
    size_t size; // of `bytes`: unlimited if they are the object itself
    const uint8_t *bytes;
    uint8_t copy[MAX_COPY];
} object_view;

static atomic_bool may_be_direct;

void reader_allow_direct(unsigned runtime_major)
{
    may_be_direct = runtime_major >= OLDEST_KNOWN_RUNTIME &&
                    runtime_major <= NEWEST_KNOWN_RUNTIME && code_map_has_finished_rundown();
}

bool reader_may_be_direct(void)
{
    return may_be_direct;
}

static bool view_open(const object_reader *r, uintptr_t address, size_t size, object_view *view)
{
    view->address = address;
    view->size = r->is_direct ? SIZE_MAX : heap_copy_start(address, view->copy, size);
    view->bytes = r->is_direct ? memory_at(address) : view->copy;
    return view->size && heap_may_be_pointer(address);
}

static bool view_read(const object_view *view, size_t offset, void *to, size_t size)
{
    if (offset + size > view->size)
        return memory_read_by_kernel(view->address + offset, to, size);
    memcpy(to, view->bytes + offset, size);
    return true;
}

static uint64_t view_word(const object_view *view, size_t offset)
{
    uint64_t word;
    return view_read(view, offset, &word, sizeof word) ? word : 0;
}

static bool view_open_object(object_reader *r, uintptr_t address, size_t size, object_view *view,
                             heap_class *c)
{
    if (!view_open(r, address, size, view) || !heap_may_be_pointer(view_word(view, 0)))
        return false;
    heap_classes_find(view_word(view, 0), c);
    r->has_met_new_class |= c->is_provisional;
    return true;
}

static object_fields read_fields(object_reader *r, uintptr_t address, size_t size)
{
    object_view view;
    heap_class c;
    object_fields fields = {.kind = HEAP_OTHER};
    if (!view_open_object(r, address, size, &view, &c))
        return fields;
    fields.kind = c.kind;
    for (size_t i = 0; i < HEAP_MAX_FIELDS; i++)
        fields.at[i] = c.fields[i] ? view_word(&view, c.fields[i]) : 0;
    return fields;
}

object_fields reader_object(object_reader *r, uintptr_t address)
{
    return read_fields(r, address, SMALL_COPY);
}

object_fields reader_expect(object_reader *r, uintptr_t address, heap_kind kind)
{
    object_fields fields =
        read_fields(r, address, kind == HEAP_HTTP_PROTOCOL ? MAX_COPY : SMALL_COPY);
    return fields.kind == kind ? fields : (object_fields){.kind = HEAP_OTHER};
}

bool reader_string(object_reader *r, uintptr_t address, char *text, size_t room)
{
    object_view view;
    heap_class c;
    cameo_char16 units[READER_MAX_UNITS];
    *text = '\0';
    if (!view_open_object(r, address, SMALL_COPY, &view, &c) || c.kind != HEAP_STRING)
        return false;
    size_t length = (uint32_t)view_word(&view, WORD);
    length = length < READER_MAX_UNITS ? length : READER_MAX_UNITS;
    if (!view_read(&view, STRING_START, units, length * sizeof *units))
        return false;
    cameo_raw_to_utf8(text, room, units, length);
    return true;
}

size_t reader_array(object_reader *r, uintptr_t address, size_t width, uintptr_t *words,
                    size_t max_count)
{
    object_view view;
    if (!view_open(r, address, SMALL_COPY, &view))
        return 0;
    size_t count = (uint32_t)view_word(&view, WORD);
    count = count < max_count ? count : max_count;
    return view_read(&view, ARRAY_START, words, count * width * WORD) ? count : 0;
}
