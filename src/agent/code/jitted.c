// Adds compiled methods to the code index, and removes dynamic ones. Calls code_header.h.
#include "agent/code/jitted.h"

#include "agent/code/code_header.h"
#include "agent/code/heap_scan.h"
#include "agent/code/il_maps.h"

// What the runtime calls a helper may lie in its own library, which has better tables.
static bool is_in_library(uintptr_t start)
{
    unsigned ticket = code_index_enter();
    const code_entry *there = code_index_find(start);
    bool is_there = there && there->kind <= CODE_IMAGE;
    code_index_leave(ticket);
    return is_there;
}

void jitted_on_load(const clr_method *method)
{
    uint32_t flags = method->method_flags;
    uintptr_t start = method->method_start_address;
    if (flags & METHOD_HELPER ? is_in_library(start) : !(flags & METHOD_JITTED))
        return;
    code_kind kind = flags & METHOD_HELPER    ? CODE_STUB
                     : flags & METHOD_DYNAMIC ? CODE_DYNAMIC
                                              : CODE_JITTED;
    // The runtime always sends a dynamic method's name. Taking it now avoids asking for it later,
    // when the method may be gone.
    char name[PAYLOAD_TEXT_SIZE];
    if (kind != CODE_JITTED)
        payload_text(method->method_name, name, sizeof name);
    code_entry *entry = code_header_new_entry(kind, start, method->method_size, method->method_id,
                                              kind == CODE_JITTED ? NULL : name);
    if (!entry)
        return;
    entry->module = method->module_id;
    entry->token = method->method_token;
    entry->tier = jitted_tier(method);
    entry->generic = flags & METHOD_GENERIC;
    code_index_add(entry);
    il_maps_on_load(start);
}

void jitted_on_unload(const clr_method *method)
{
    // Other code is removed with its module. Its events, which another session may have turned on,
    // come before it has been described.
    if (!(method->method_flags & METHOD_DYNAMIC))
        return;
    heap_scan_wait();
    code_index_remove(method->method_start_address, method->method_id);
}
