// Reads a delegate's pointer to code, and follows the stubs that it may point to.
#include "agent/snapshot/delegates.h"

#include "agent/code/type_lookup.h"
#include "agent/heap/fields.h"
#include "agent/heap/method_table.h"
#include "agent/unwind/memory.h"

enum {
    MAX_STUBS = 3,
    // The runtime's MethodDesc gives its place in a chunk, which begins with the class.
    METHOD_CHUNK_INDEX = 2,
    CHUNK_HEADER_SIZE = 24,
};

static struct {
    uintptr_t base_class;
    uint32_t code, static_code, count;
} layout;

void delegates_prepare(cameo_scope *s)
{
    type_lookup lookup = {0};
    uintptr_t id =
        type_lookup_resolve(s, &lookup, "System.Private.CoreLib", "System.MulticastDelegate")
            ? type_lookup_class(s, &lookup).value
            : 0;
    bool is_known = heap_fields_find(s, id, "_methodPtr", &layout.code) &&
                    heap_fields_find(s, id, "_methodPtrAux", &layout.static_code) &&
                    heap_fields_find(s, id, "_invocationCount|_extraData", &layout.count);
    layout.base_class = is_known ? id : 0;
}

bool delegates_is_class(cameo_class_id id)
{
    cameo_class_id parent = {0};
    cameo_hr_ignore(cameo_raw_get_class_id_info2(id, NULL, NULL, &parent, 0, NULL, NULL));
    return parent.value && parent.value == layout.base_class;
}

uintptr_t delegates_read_code(cameo_object_id delegate)
{
    const uintptr_t *words = (const uintptr_t *)delegate.value;
    uintptr_t static_code = words[layout.static_code / sizeof *words];
    return words[layout.count / sizeof *words] ? 0
           : static_code                       ? static_code
                                               : words[layout.code / sizeof *words];
}

// From .NET 10, stubs of the same form also carry other things than a method.
static bool is_method(uintptr_t method)
{
    uint8_t index;
    uintptr_t owner;
    return memory_read(method + METHOD_CHUNK_INDEX, &index, sizeof index) &&
           memory_read(method - index * sizeof owner - CHUNK_HEADER_SIZE, &owner, sizeof owner) &&
           method_table_canonical(owner);
}

cameo_function_id delegates_find_method(cameo_scope *s, uintptr_t code)
{
    for (int i = 0; i < MAX_STUBS && code; i++) {
        cameo_function_id method = cameo_get_function_from_ip(s, code).value;
        if (method.value)
            return method;
        stub_target target = delegates_decode_stub(code);
        if (memory_read(target.method_cell, &method, sizeof method) && is_method(method.value))
            return method;
        code = target.next_code;
    }
    return (cameo_function_id){0};
}
