// Holds the layouts of the runtime's FieldDesc and EETypeHashTable, and of its records
// of a generic class's statics, from vm/field.h, typehash.h and methodtable.h. No
// address is trusted.
#include "agent/snapshot/static_fields.h"

#include "agent/code/type_lookup.h"
#include "agent/heap/method_table.h"
#include "agent/heap/statics.h"
#include "agent/snapshot/lookup_map.h"
#include "agent/unwind/memory.h"

enum {
    WORD = sizeof(uintptr_t),
    MAX_CHAIN = 1024,
    MAX_TABLE = 1 << 24,

    FIELD_ROW_MASK = 0xffffff,
    FIELD_SHORT_ROW_MASK = 0x1ffff, // before .NET 9, a hash of the name may follow
    FIELD_IS_STATIC = 1 << 24,
    FIELD_IS_PER_THREAD = 1 << 25,
    FIELD_IS_IN_IMAGE = 1 << 26,
    FIELD_TYPE_SHIFT = 27,
    FIELD_OFFSET_MASK = (1 << FIELD_TYPE_SHIFT) - 1,
    FIELD_TOKEN = 0x04000000,

    CLASS_STATICS_FLAGS = 6,
    CLASS_AUXILIARY = 32,
    CLASS_HEADER_WORDS = 7,
    CLASS_SEARCHED_WORDS = 64,
    ENTRY_IS_COLLECTIBLE = 8,

    THREAD_SIZE = 0x800,         // at least, of the part that is searched
    MAX_THREAD_INDEX = 0xffffff, // higher ones are collectible, or not given out yet
    ARRAY_HEADER_WORDS = 2,      // which a thread index counts too
};

typedef struct {
    uintptr_t owner;
    uint32_t row_and_flags, offset_and_type;
} field_desc;

typedef struct {
    uintptr_t module, heap, buckets;
} type_table;

// .NET 8's DomainLocalModule.
typedef struct {
    uintptr_t assembly, classes, class_count, thunks, references;
} module_statics;

typedef struct {
    cameo_scope *scope;
    void (*visit)(const static_field *field);
    size_t fields_at, types_at, statics_at; // in a Module; 0 if not found
    cameo_module_id module;                 // whose tables are being read
    bool is_before_9;
    size_t generic_classes;
} reader;

static uintptr_t word_at(uintptr_t address)
{
    uintptr_t word;
    return address % WORD == 0 && memory_read(address, &word, sizeof word) ? word : 0;
}

#define READ(address, to) (word_is_pointer(address) && memory_read(address, to, sizeof *(to)))

static bool word_is_pointer(uintptr_t word)
{
    return word >= MEMORY_PAGE && word % WORD == 0 && word >> 56 == 0;
}

static bool find_field(uintptr_t map_address, uint32_t row, field_desc *field)
{
    lookup_map map = {.next = map_address};
    for (int i = 0; i < MAX_CHAIN && READ(map.next, &map); i++, row -= map.count) {
        if (row < map.count) {
            uintptr_t address = word_at(map.rows + (size_t)row * WORD);
            return READ(address, field);
        }
    }
    return false;
}

// It comes before what find_statics reads.
static uint32_t read_thread_index(uintptr_t class_id)
{
    uint32_t index = (uint32_t)(word_at(word_at(class_id + CLASS_AUXILIARY) - 5 * WORD) >> 32);
    return index >= ARRAY_HEADER_WORDS && index <= MAX_THREAD_INDEX ? index : 0;
}

static void offer(const reader *r, const field_desc *field, uint32_t row, uintptr_t base_cell)
{
    uint32_t type = field->offset_and_type >> FIELD_TYPE_SHIFT;
    bool is_per_thread = field->row_and_flags & FIELD_IS_PER_THREAD;
    if ((field->row_and_flags & (FIELD_IS_STATIC | FIELD_IS_IN_IMAGE)) != FIELD_IS_STATIC ||
        (type != CAMEO_ELEMENT_TYPE_CLASS && type != CAMEO_ELEMENT_TYPE_VALUETYPE))
        return;
    uint32_t arguments = 0; // a module's table has a generic class's fields, with no storage
    cameo_hr_ignore(cameo_raw_get_class_id_info2((cameo_class_id){field->owner}, NULL, NULL, NULL,
                                                 0, &arguments, NULL));
    if (base_cell || !arguments)
        r->visit(&(static_field){r->module,
                                 {field->owner},
                                 {FIELD_TOKEN | row},
                                 type == CAMEO_ELEMENT_TYPE_VALUETYPE,
                                 is_per_thread,
                                 base_cell,
                                 field->offset_and_type & FIELD_OFFSET_MASK,
                                 is_per_thread && !r->is_before_9 ? read_thread_index(field->owner)
                                                                  : 0});
}

// Calls `visit` with each of `count` words that may be a pointer, and its index plus `first`.
static void visit_words(reader *r, uintptr_t start, size_t count, size_t first,
                        void (*visit)(reader *r, uintptr_t word, size_t index))
{
    uintptr_t words[256];
    for (size_t done = 0, size; done < count && count < MAX_TABLE; done += size) {
        size = count - done < sizeof words / WORD ? count - done : sizeof words / WORD;
        if (!memory_read(start + done * WORD, words, size * WORD))
            return;
        for (size_t i = 0; i < size; i++)
            if (word_is_pointer(words[i]))
                visit(r, words[i], first + done + i);
    }
}

static void visit_row(reader *r, uintptr_t address, size_t row)
{
    field_desc field;
    if (READ(address, &field) && ((field.row_and_flags ^ row) & FIELD_SHORT_ROW_MASK) == 0)
        offer(r, &field, (uint32_t)row, 0);
}

static void visit_plain_fields(reader *r, uintptr_t module)
{
    lookup_map map = {.next = module + r->fields_at};
    for (size_t i = 0, row = 0; i < MAX_CHAIN && READ(map.next, &map); i++, row += map.count)
        visit_words(r, map.rows, map.count, row, visit_row);
}

static bool is_static_of(uintptr_t address, uintptr_t class_id, field_desc *field)
{
    return READ(address, field) && field->owner == class_id &&
           field->row_and_flags & FIELD_IS_STATIC;
}

typedef struct {
    uintptr_t fields, base_cell;
} generic_statics;

// Before the auxiliary data come the fields, the two addresses of the statics, and the class.
static generic_statics find_statics(uintptr_t class_id)
{
    uintptr_t start = word_at(class_id + CLASS_AUXILIARY) - 4 * WORD, words[4];
    return READ(start, &words) && words[3] == class_id ? (generic_statics){words[0], start + WORD}
                                                       : (generic_statics){0};
}

// Somewhere after the class's header come the fields, and its index in the module's statics.
static generic_statics find_statics_before_9(const reader *r, uintptr_t class_id)
{
    int32_t flags; // negative for an array
    if (!READ(class_id, &flags) || flags < 0 || !(flags & CLASS_STATICS_FLAGS))
        return (generic_statics){0};
    uintptr_t at = class_id + CLASS_HEADER_WORDS * WORD;
    for (field_desc field; !is_static_of(word_at(at), class_id, &field); at += WORD)
        if (at >= class_id + CLASS_SEARCHED_WORDS * WORD)
            return (generic_statics){0};
    uintptr_t index = word_at(at + WORD), entry[2];
    uintptr_t address = word_at(method_table_loader_module(class_id) + r->statics_at);
    module_statics statics;
    if (!r->statics_at || !READ(address, &statics) || index >= statics.class_count ||
        !READ(statics.classes + index * sizeof entry, &entry) || entry[1] & ENTRY_IS_COLLECTIBLE)
        return (generic_statics){0};
    return (generic_statics){word_at(at), entry[0]};
}

// The row of an instantiation's field, which has the same flags in its module's table; or 0.
static uint32_t find_row(const reader *r, const field_desc *field)
{
    uintptr_t module =
        cameo_get_class_id_info(r->scope, (cameo_class_id){field->owner}).value.module.value;
    const uint32_t masks[] = {FIELD_SHORT_ROW_MASK, FIELD_ROW_MASK};
    for (size_t i = 0; i < 2; i++) {
        field_desc declared;
        if (find_field(module + r->fields_at, field->row_and_flags & masks[i], &declared) &&
            declared.row_and_flags == field->row_and_flags)
            return field->row_and_flags & masks[i];
    }
    return 0;
}

static void visit_generic_class(reader *r, uintptr_t class_id)
{
    if (!r->types_at) { // it is being searched for
        uintptr_t canonical = method_table_canonical(class_id);
        r->generic_classes += canonical && canonical != class_id;
        return;
    }
    generic_statics statics =
        r->is_before_9 ? find_statics_before_9(r, class_id) : find_statics(class_id);
    if (!statics.base_cell || !method_table_canonical(class_id))
        return;
    field_desc field;
    for (uint32_t row;
         is_static_of(statics.fields, class_id, &field) && (row = find_row(r, &field));
         statics.fields += sizeof field)
        offer(r, &field, row, statics.base_cell);
}

static void visit_bucket(reader *r, uintptr_t first, size_t index)
{
    (void)index;
    struct {
        uintptr_t type, next;
    } entry = {.next = first};
    for (int i = 0; i < MAX_CHAIN && READ(entry.next, &entry); i++)
        visit_generic_class(r, entry.type & ~(uintptr_t)1);
}

// The array of buckets begins with its length, a link, and in later builds a word that is no
// pointer.
static void visit_generic_classes(reader *r, uintptr_t module, size_t offset)
{
    type_table table;
    uintptr_t address = word_at(module + offset);
    if (READ(address, &table) && table.module == module)
        visit_words(r, table.buckets + 2 * WORD, word_at(table.buckets) + 1, 0, visit_bucket);
}

static void find_module_statics(reader *r, const type_lookup *type, const static_field *known)
{
    uintptr_t slot = heap_static_address(r->scope, type, known->token);
    for (size_t at = WORD; slot && at < MODULE_SIZE && !r->statics_at; at += WORD) {
        module_statics statics;
        uintptr_t address = word_at(type->module.value + at);
        if (READ(address, &statics) && statics.references + known->offset == slot)
            r->statics_at = at;
    }
}

static void calibrate(reader *r)
{
    cameo_scope *s = r->scope;
    type_lookup string = {0};
    if (!type_lookup_resolve(s, &string, "System.Private.CoreLib", "System.String"))
        return;
    uintptr_t module = string.module.value;
    cameo_metadata_result md = cameo_get_module_metadata(s, string.module);
    static_field empty = {.class_id = type_lookup_class(s, &string)};
    if (cameo_failed(md.hr) || !empty.class_id.value ||
        !method_table_calibrate(empty.class_id.value,
                                cameo_get_class_id_info2(s, empty.class_id).value.parent.value,
                                module))
        return;
    empty.token = cameo_md_find_field(s, md.value, string.token, "Empty", (cameo_bytes){0}).value;
    uint32_t row = empty.token.value & FIELD_ROW_MASK;
    field_desc field = {0};
    for (size_t at = WORD; at < MODULE_SIZE && !r->fields_at; at += WORD)
        if (find_field(module + at, row, &field) && field.owner == empty.class_id.value &&
            (field.row_and_flags & (FIELD_IS_STATIC | FIELD_SHORT_ROW_MASK)) ==
                (FIELD_IS_STATIC | row) &&
            field.offset_and_type >> FIELD_TYPE_SHIFT == CAMEO_ELEMENT_TYPE_CLASS)
            r->fields_at = at;
    empty.offset = field.offset_and_type & FIELD_OFFSET_MASK;
    if (r->fields_at && r->is_before_9)
        find_module_statics(r, &string, &empty);
    for (size_t at = WORD; r->fields_at && at < MODULE_SIZE && !r->types_at; at += WORD) {
        visit_generic_classes(r, module, at);
        if (r->generic_classes)
            r->types_at = at;
    }
}

void static_fields_visit(cameo_scope *s, cameo_module_id_list modules,
                         void (*visit)(const static_field *field))
{
    reader r = {s, visit, .is_before_9 = cameo_get_runtime_information(s).value.major < 9};
    calibrate(&r);
    for (size_t i = 0; r.fields_at && i < modules.count; i++) {
        r.module = modules.items[i];
        visit_plain_fields(&r, modules.items[i].value);
        if (r.types_at)
            visit_generic_classes(&r, modules.items[i].value, r.types_at);
    }
}

// A thread's data begins with two lengths, then its array of an array for each class.
static uintptr_t find_arrays(cameo_thread_id thread, size_t data_at)
{
    return word_at(word_at(thread.value + data_at) + WORD);
}

void static_fields_learn_threads(thread_layout *layout, const static_field *field,
                                 cameo_thread_id thread, uintptr_t slot, uintptr_t holder)
{
    if (layout->is_tried || !field->thread_index)
        return;
    *layout = (thread_layout){true, .first_field = slot - holder - field->offset};
    for (size_t at = WORD; at < THREAD_SIZE && !layout->data_at; at += WORD) {
        uintptr_t arrays = find_arrays(thread, at);
        if (word_at(arrays) == word_at(holder) &&
            word_at(arrays + (size_t)field->thread_index * WORD) == holder)
            layout->data_at = at;
    }
}

const uintptr_t *static_fields_find_arrays(const thread_layout *layout, cameo_thread_id thread)
{
    return layout->data_at ? (const uintptr_t *)find_arrays(thread, layout->data_at) : NULL;
}

uintptr_t static_fields_find_slot(const thread_layout *layout, const uintptr_t *arrays,
                                  const static_field *field)
{
    uint32_t index = field->thread_index;
    uintptr_t holder =
        arrays && index && index - ARRAY_HEADER_WORDS < arrays[1] ? arrays[index] : 0;
    return holder ? holder + layout->first_field + field->offset : 0;
}
