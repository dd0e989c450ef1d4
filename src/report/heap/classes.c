// Names each recorded type and field once.
#include "report/heap/classes.h"

#include "report/heap/names.h"
#include "report/symbols/state_machines.h"
#include "util/command/memory.h"
#include "util/command/str.h"

#include <stdlib.h>

/// Frees `text`.
static const char *keep(profile *p, char *text)
{
    const char *kept = text_safe(p->text, text);
    free(text);
    return kept;
}

static uint32_t add_type(profile *p, index_map *by_name, const recording_heap_type *recorded,
                         bool raw_names)
{
    const char *raw = recorded->name[strspn(recorded->name, " ")] ? recorded->name : "[unknown]";
    char *generated = raw_names ? NULL : heap_name_generated_type(raw);
    // The runtime has keywords only in arrays and arguments: System.String, but string[].
    const char *keyword =
        str_starts_with(raw, "System.") ? heap_name_keyword(raw, strlen(raw)) : NULL;
    raw = keyword ? keyword : raw;
    const char *name = keep(p, generated ? generated : str_copy(raw));
    uint32_t index = map_intern(by_name, (uintptr_t)name, (uint32_t)p->heap.type_count);
    if (index < p->heap.type_count)
        return index;
    heap_type type = {
        .name = name,
        .short_name = generated ? name : keep(p, heap_name_short_type(name)),
        .raw_name = text_safe(p->text, raw),
        .module = text_safe(p->text, recorded->module),
        .is_own = heap_name_is_own(raw),
        .is_array = str_ends_with(raw, "]") && *raw != '[',
    };
    APPEND(p->heap.types, p->heap.type_count, type);
    return index;
}

static int by_place(const void *left, const void *right)
{
    const recording_heap_field *a = left, *b = right;
    return a->type != b->type ? COMPARE(a->type, b->type) : COMPARE(a->offset, b->offset);
}

static void add_fields(class_table *classes, profile *p, const heap_recorded *recorded,
                       bool raw_names)
{
    recording_heap_field *fields = memory_new(recorded->field_count, sizeof *fields);
    for (size_t i = 0; i < recorded->field_count; i++) {
        recording_heap_field field = recorded->fields[i];
        field.type = class_table_find(classes, field.type);
        field.name = keep(p, raw_names ? str_copy(field.name) : heap_name_field(field.name));
        fields[i] = field;
    }
    memory_sort(fields, recorded->field_count, sizeof *fields, by_place);
    for (size_t i = 0; i < recorded->field_count; i++) {
        recorded_class *c = &classes->items[fields[i].type];
        if (!c->fields)
            c->fields = &fields[i];
        c->field_count += fields[i].type && c->field_count + 1 < HEAP_SLOT_DEPENDENT;
    }
    classes->fields = fields;
}

class_table class_table_new(profile *p, const heap_recorded *recorded, bool raw_names)
{
    static const recording_heap_type unknown = {.name = "", .module = "", .method = ""};
    class_table classes = {.no_name = text_intern(p->text, "")};
    index_map type_by_name = {0};
    for (size_t i = 0; i <= recorded->type_count; i++) {
        const recording_heap_type *type = i ? &recorded->types[i - 1] : &unknown;
        recorded_class c = {
            .id = type->id,
            .type = add_type(p, &type_by_name, type, raw_names),
            .method =
                keep(p, raw_names ? str_copy(type->method) : state_machine_bare_name(type->method)),
            .first_element = type->first_element,
            .element_size = type->element_size,
        };
        map_set(&classes.by_id, type->id, (uint32_t)i);
        APPEND(classes.items, classes.count, c);
    }
    map_free(&type_by_name);
    add_fields(&classes, p, recorded, raw_names);
    return classes;
}

void class_table_free(class_table *classes)
{
    free(classes->items);
    free(classes->fields);
    free(classes->static_fields);
    map_free(&classes->by_id);
}
