// Asks the runtime for a class's name and offsets once, under the lock of heap/learn.h.
#include "agent/stacks/named_objects.h"

#include "agent/code/modules.h"
#include "agent/heap/fields.h"
#include "agent/heap/learn.h"
#include "util/hash_map.h"

#include <string.h>

static hash_map names;   // by a class's serial; from strdup
static hash_map offsets; // by that serial and the address of a field's name; plus 1

static const char *name_of(cameo_scope *s, const heap_class *of)
{
    char *name = (char *)(uintptr_t)hash_map_get(&names, of->serial);
    if (name || !heap_learn_lock(of))
        return name;
    cameo_class_id id = {of->method_table};
    cameo_mark mark = cameo_scope_mark(s);
    name = strdup(modules_can_name_class(s, id) ? cameo_class_name(s, id).value : "");
    cameo_scope_reset(s, mark);
    heap_learn_unlock();
    if (!name || hash_map_add(&names, of->serial, (uintptr_t)name))
        return name;
    free(name);
    return NULL;
}

bool named_object_read(cameo_scope *s, uintptr_t address, named_object *found)
{
    return heap_object_read(address, &found->object) &&
           heap_learn_class(s, heap_object_method_table(&found->object), &found->of) &&
           (found->type = name_of(s, &found->of)) != NULL && *found->type;
}

static size_t offset_of(cameo_scope *s, const heap_class *of, const char *field)
{
    uint64_t key = (uint64_t)of->serial << 32 | (uint32_t)(uintptr_t)field;
    uint64_t known = hash_map_get(&offsets, key);
    uint32_t offset = 0;
    if (known || !heap_learn_lock(of))
        return known ? known - 1 : 0;
    if (!heap_fields_find(s, of->method_table, field, &offset))
        offset = 0;
    heap_learn_unlock();
    hash_map_cache(&offsets, key, (uint64_t)offset + 1);
    return offset;
}

uintptr_t named_object_word(cameo_scope *s, const named_object *o, const char *field)
{
    return heap_object_reference(&o->object, offset_of(s, &o->of, field));
}

int32_t named_object_int32(cameo_scope *s, const named_object *o, const char *field)
{
    return heap_object_int32(&o->object, offset_of(s, &o->of, field));
}

bool named_object_follow(cameo_scope *s, const named_object *o, const char *field,
                         named_object *found)
{
    return named_object_read(s, named_object_word(s, o, field), found);
}

void named_objects_clear(void)
{
    const hash_pair *pairs = names.slots;
    for (size_t i = 0; i < names.capacity; i++)
        free((char *)(uintptr_t)pairs[i].value);
    hash_map_clear(&names);
    hash_map_clear(&offsets);
}
