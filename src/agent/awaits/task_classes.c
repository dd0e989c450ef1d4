// Finds fields by the names that the compilers and the framework give them, and caches the result.
#include "agent/awaits/task_classes.h"

#include "agent/code/modules.h"
#include "agent/heap/fields.h"
#include "agent/heap/learn.h"
#include "agent/sampling/arena.h"
#include "util/hash_table.h"
#include "util/prefix.h"

enum {
    CACHE_SIZE = 8192,
    BUILDER_WORDS = 2, // that of an `async void` method has a context before its task
    FSHARP_DATA_WORDS = 8,
};

static task_class *cache; // by serial

bool task_classes_start(void)
{
    cache = arena_alloc(CACHE_SIZE * sizeof *cache);
    return cache != NULL;
}

method_owner task_classes_owner(const char *name)
{
    static const char *const framework[] = {"System.", "Microsoft.AspNetCore.",
                                            "Microsoft.Extensions.", NULL};
    if (!str_starts_with_any(name, framework))
        return OWNER_PROGRAM;
    return strstr(name, "WaitForShutdownAsync") ? OWNER_HOST : OWNER_FRAMEWORK;
}

// In C#, Visual Basic and F#.
static bool is_awaiter(const char *name)
{
    return str_starts_with(name, "<>u__") || str_starts_with(name, "awaiter") ||
           (str_starts_with(name, "$A") && name[2] >= '0' && name[2] <= '9');
}

// An awaiter's reference comes first in it, as in any struct that the runtime lays out.
static void describe_machine(cameo_scope *s, task_class *c)
{
    cameo_class_id id = {c->base.machine_class};
    uint32_t state = 0;
    if (!modules_can_name_class(s, id) || !heap_fields_find(s, id.value, HEAP_STATE_FIELDS, &state))
        return;
    c->owner = task_classes_owner(cameo_class_name(s, id).value);
    cameo_metadata_result md =
        cameo_get_module_metadata(s, cameo_get_class_id_info(s, id).value.module);
    cameo_field_offset_list fields = cameo_get_class_layout(s, id).value.fields;
    for (size_t i = 0, count = 0; cameo_succeeded(md.hr) && i < fields.count; i++) {
        const char *name = cameo_md_get_field_props(s, md.value, fields.items[i].field).value.name;
        uint32_t offset = c->base.machine.state - state + fields.items[i].offset;
        if (offset > UINT16_MAX || offset % sizeof(uintptr_t))
            continue;
        if (is_awaiter(name) && count < TASK_MAX_AWAITERS) {
            c->awaiters[count++] = (uint16_t)offset;
        } else if (heap_fields_has_name("<>t__builder|$Builder|Data", name)) {
            c->builder = (uint16_t)offset;
            c->builder_words = name[0] == 'D' ? FSHARP_DATA_WORDS : BUILDER_WORDS;
        }
    }
}

static uint16_t offset_of(cameo_scope *s, const task_class *c, const char *names)
{
    uint32_t offset = 0;
    return heap_fields_find(s, c->base.method_table, names, &offset) ? (uint16_t)offset : 0;
}

static void describe(cameo_scope *s, task_class *c)
{
    if (c->base.machine.state) {
        describe_machine(s, c);
    } else if (c->base.kind == HEAP_TASK) {
        c->timer = offset_of(s, c, "_timer");
    } else if (c->base.kind == HEAP_CONTINUATION) {
        c->state = offset_of(s, c, "State");
        c->awaited = offset_of(s, c, "Task|Source");
    } else if (offset_of(s, c, "_everQueued")) {
        c->timer_start = offset_of(s, c, "_startTicks");
        c->timer_length = offset_of(s, c, "_dueTime");
    }
}

bool task_classes_find(cameo_scope *s, uintptr_t method_table, task_class *found)
{
    heap_class base;
    if (!heap_learn_class(s, method_table, &base))
        return false;
    task_class *cached = &cache[base.serial % CACHE_SIZE];
    if (cached->base.serial != base.serial) {
        if (!heap_learn_lock(&base))
            return false;
        cameo_mark mark = cameo_scope_mark(s);
        *cached = (task_class){.base = base};
        describe(s, cached);
        cameo_scope_reset(s, mark);
        heap_learn_unlock();
    }
    *found = *cached;
    return true;
}
