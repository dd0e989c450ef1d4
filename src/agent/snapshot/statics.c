// Reads each static's object in the pause, and names it afterwards.
#include "agent/snapshot/statics.h"

#include "agent/base/payload.h"
#include "agent/snapshot/dead_modules.h"
#include "agent/snapshot/static_fields.h"
#include "agent/snapshot/threads.h"
#include "agent/snapshot/types.h"
#include "agent/unwind/memory.h"
#include "util/hash_map.h"

enum {
    WORD = sizeof(uintptr_t),
    ARRAY_HEADER_SIZE = 2 * WORD, // its class, then its length
    MAX_ARRAY_LENGTH = 1 << 20,   // of one that holds statics; no object's address is so low
    KNOWN_ARRAYS = 64,
};

typedef struct {
    uintptr_t object, holder;
    uint32_t tid;
    const static_field *field; // or NULL, and then the runtime's event has given `name`
    char *name;
} static_root;

typedef struct {
    uintptr_t start, end;
} array_bounds;

static struct {
    static_field *fields;
    static_root *roots;
    size_t field_count, root_count, array_count;
    hash_map fields_by_address; // what the API gives for each plain static
    hash_map seen_slots, threads_by_holder;
    array_bounds arrays[KNOWN_ARRAYS];
    uintptr_t array_class;
    thread_layout threads;
    const uintptr_t **thread_arrays; // by thread, once looked for
    bool has_failed;
} statics;

// Doubles the list each time that it reaches a power of two.
static void *append(void *items, size_t *count, const void *item, size_t size)
{
    void *grown = *count & (*count - 1) ? items : realloc(items, (*count ? *count * 2 : 1) * size);
    statics.has_failed |= !grown;
    if (grown)
        memcpy((char *)grown + (*count)++ * size, item, size);
    return grown ? grown : items;
}

static void add_field(const static_field *field)
{
    statics.fields = append(statics.fields, &statics.field_count, field, sizeof *field);
}

void statics_list(cameo_scope *s, cameo_module_id_list modules)
{
    static_fields_visit(s, modules, add_field);
}

// The array that has this slot, or 0. Its length is the first word before that is no reference.
static uintptr_t find_holder(uintptr_t slot)
{
    for (size_t i = 0; i < statics.array_count && i < KNOWN_ARRAYS; i++)
        if (slot >= statics.arrays[i].start && slot < statics.arrays[i].end)
            return statics.arrays[i].start;
    if (slot % WORD || !memory_is_page_readable(slot & -(uintptr_t)MEMORY_PAGE))
        return 0;
    for (uintptr_t at = slot - WORD; slot - at <= (uintptr_t)MAX_ARRAY_LENGTH * WORD; at -= WORD) {
        if ((at + WORD) % MEMORY_PAGE == 0 && !memory_is_page_readable(at + WORD - MEMORY_PAGE))
            return 0;
        uintptr_t length = *(const uintptr_t *)at;
        if (!length || length > MAX_ARRAY_LENGTH)
            continue;
        array_bounds array = {at - WORD, at + WORD + length * WORD};
        if (slot >= array.end)
            return 0;
        statics.arrays[statics.array_count++ % KNOWN_ARRAYS] = array;
        return array.start;
    }
    return 0;
}

// False if it was not added.
static bool add_root(static_root root)
{
    size_t count = statics.root_count;
    if (root.object)
        statics.roots = append(statics.roots, &statics.root_count, &root, sizeof root);
    return statics.root_count > count;
}

// Returns the holder.
static uintptr_t add_slot(const static_field *field, uintptr_t slot, uint32_t tid)
{
    uintptr_t holder = find_holder(slot);
    if (holder)
        add_root((static_root){*(const uintptr_t *)slot, holder, tid, field, NULL});
    return holder;
}

// For a struct, the API gives the address in its box, and so not the slot.
static void read_thread_static(const static_field *field, cameo_app_domain_id domain, size_t index)
{
    paused_thread thread = paused_threads().items[index];
    const uintptr_t **arrays = &statics.thread_arrays[index];
    if (statics.threads.data_at && !*arrays) {
        static const uintptr_t none[2];
        const uintptr_t *found = static_fields_find_arrays(&statics.threads, thread.id);
        *arrays = found ? found : none;
    }
    uintptr_t slot = static_fields_find_slot(&statics.threads, *arrays, field);
    void *address = NULL;
    if (!slot && !field->base_cell &&
        cameo_succeeded(cameo_raw_get_thread_static_address2(field->class_id, field->token, domain,
                                                             thread.id, &address)) &&
        (uintptr_t)address >= MEMORY_PAGE) {
        if (field->is_struct)
            add_root((static_root){(uintptr_t)address - WORD, .tid = thread.tid, .field = field});
        else
            slot = (uintptr_t)address;
    }
    uintptr_t holder = slot ? add_slot(field, slot, thread.tid) : 0;
    if (!holder)
        return;
    static_fields_learn_threads(&statics.threads, field, thread.id, slot, holder);
    statics.array_class = *(const uintptr_t *)holder;
    statics.has_failed |= !hash_map_set(&statics.threads_by_holder, holder, index + 1);
}

static void read_field(const static_field *field, cameo_app_domain_id domain)
{
    uintptr_t base = 0;
    void *address = NULL;
    if (dead_modules_is_hidden(field->module))
        return;
    if (field->is_per_thread)
        for (size_t i = 0; i < paused_threads().count; i++)
            read_thread_static(field, domain, i);
    else if (field->base_cell && memory_read(field->base_cell, &base, sizeof base) && base > 1)
        add_slot(field, (base & ~(uintptr_t)1) + field->offset, 0);
    else if (!field->base_cell && cameo_succeeded(cameo_raw_get_app_domain_static_address(
                                      field->class_id, field->token, domain, &address)))
        hash_map_set(&statics.fields_by_address, (uintptr_t)address, (uintptr_t)field);
}

static void read_entry(cursor *payload)
{
    uintptr_t slot = cursor_u64(payload), object = cursor_u64(payload);
    cursor_skip(payload, sizeof(uint64_t) + sizeof(uint32_t)); // the object's class, and flags
    byte_range name = cursor_utf16(payload);
    if (payload->failed || hash_map_get(&statics.seen_slots, slot)) // each session sends a copy
        return;
    statics.has_failed |= !hash_map_set(&statics.seen_slots, slot, true);
    static_root root = {object, .holder = find_holder(slot)};
    root.field = (const static_field *)hash_map_get(&statics.fields_by_address, slot);
    if (!root.field) {
        root.field = (const static_field *)hash_map_get(&statics.fields_by_address, object + WORD);
        if (root.field && !root.field->is_struct)
            root.field = NULL;
    }
    if (add_root(root) && !root.field) {
        char text[PAYLOAD_TEXT_SIZE];
        payload_text(name, text, sizeof text);
        statics.roots[statics.root_count - 1].name = strdup(text);
    }
}

void statics_on_event(const cameo_event *event)
{
    cursor payload = cursor_over(event->payload.data, event->payload.size);
    uint32_t count = cursor_u32(&payload);
    cameo_app_domain_id domain = {cursor_u64(&payload)};
    cursor_u16(&payload);
    if (!statics.thread_arrays && !payload.failed) {
        statics.thread_arrays = calloc(paused_threads().count + 1, sizeof *statics.thread_arrays);
        statics.has_failed |= !statics.thread_arrays;
        for (size_t i = 0; !statics.has_failed && i < statics.field_count; i++)
            read_field(&statics.fields[i], domain);
    }
    for (; count && cursor_has_more(&payload); count--)
        read_entry(&payload);
}

uint32_t statics_find_thread(uintptr_t object)
{
    uint64_t thread = hash_map_get(&statics.threads_by_holder, object);
    const uintptr_t *words = (const uintptr_t *)object;
    if (words[0] != statics.array_class || words[1] > UINT16_MAX)
        return 0;
    for (size_t i = 0; !thread && i < words[1]; i++)
        thread = hash_map_get(&statics.threads_by_holder, words[ARRAY_HEADER_SIZE / WORD + i]);
    return (uint32_t)thread;
}

static uint32_t write_name(cameo_scope *s, recording_writer *writer, const static_field *field)
{
    cameo_mark mark = cameo_scope_mark(s);
    const char *owner = types_name_class(s, field->class_id);
    const char *name = types_name_field(s, field->class_id, field->token);
    uint32_t id = recording_intern_string(
        writer, owner && name ? cameo_text_format(s, "%s.%s", owner, name).value : name);
    cameo_scope_reset(s, mark);
    return id;
}

bool statics_write(cameo_scope *s, recording_writer *writer)
{
    uint32_t name = 0;
    for (size_t i = 0; i < statics.root_count; i++) {
        const static_root *root = &statics.roots[i];
        if (!root->field)
            name = recording_intern_string(writer, root->name);
        else if (i == 0 || root->field != root[-1].field)
            name = write_name(s, writer, root->field);
        bool is_per_thread = root->field && root->field->is_per_thread;
        recording_write(writer, &(recording_heap_root){is_per_thread ? RECORDING_ROOT_THREAD_STATIC
                                                                     : RECORDING_ROOT_STATIC,
                                                       root->object, name, root->tid,
                                                       .holder = root->holder});
    }
    return !statics.has_failed;
}

void statics_free(void)
{
    for (size_t i = 0; i < statics.root_count; i++)
        free(statics.roots[i].name);
    free(statics.roots);
    free(statics.fields);
    free(statics.thread_arrays);
    hash_map_clear(&statics.fields_by_address);
    hash_map_clear(&statics.seen_slots);
    hash_map_clear(&statics.threads_by_holder);
    memset(&statics, 0, sizeof statics);
}
