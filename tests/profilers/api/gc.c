// Collections. These callbacks cover the whole heap, so only what they give for the program's own
// few objects is reported.
#include "check.h"

static cameo_object_id moved_node;
static cameo_object_handle handle;

static cameo_hr object_allocated(cameo_scope *s, cameo_object_id object, cameo_class_id class_id)
{
    (void)s;
    bool is_wanted = EQ(class_id, CLASS("Node")) || EQ(class_id, CLASS("byte[]"));
    return is_wanted ? event(__func__, "%zx", object.value) : CAMEO_OK;
}

static cameo_hr objects_allocated_by_class(cameo_scope *s, uint32_t count,
                                           const cameo_class_id *classes, const uint32_t *counts)
{
    (void)s;
    for (uint32_t i = 0; i < count; i++) {
        if (EQ(classes[i], CLASS("Node")))
            event(__func__, "%u", counts[i]);
    }
    return CAMEO_OK;
}

// The two forms of each of these differ only in the type of a length.
#define MOVED(name, length_type)                                                            \
    static cameo_hr name(cameo_scope *s, uint32_t count, const cameo_object_id *old_starts, \
                         const cameo_object_id *new_starts, const length_type *lengths)     \
    {                                                                                       \
        (void)s;                                                                            \
        uintptr_t node = published("node");                                                 \
        for (uint32_t i = 0; i < count; i++) {                                              \
            if (node - old_starts[i].value < lengths[i]) {                                  \
                moved_node.value = node - old_starts[i].value + new_starts[i].value;        \
                event(#name, "%zx %zx", node, moved_node.value);                            \
            }                                                                               \
        }                                                                                   \
        return CAMEO_OK;                                                                    \
    }
#define SURVIVING(name, length_type)                                                    \
    static cameo_hr name(cameo_scope *s, uint32_t count, const cameo_object_id *starts, \
                         const length_type *lengths)                                    \
    {                                                                                   \
        (void)s;                                                                        \
        for (uint32_t i = 0; i < count; i++) {                                          \
            if (EQ(starts[i], OBJECT("large")))                                         \
                event(#name, "%zx %zu", starts[i].value, (size_t)lengths[i]);           \
        }                                                                               \
        return CAMEO_OK;                                                                \
    }
MOVED(moved_references, uint32_t)
MOVED(moved_references2, size_t)
SURVIVING(surviving_references, uint32_t)
SURVIVING(surviving_references2, size_t)

static cameo_hr root_references(cameo_scope *s, uint32_t count, const cameo_object_id *objects)
{
    (void)s;
    return HAS(((cameo_object_id_list){objects, count}), moved_node)
               ? event(__func__, "%zx", moved_node.value)
               : CAMEO_OK;
}

static cameo_hr root_references2(cameo_scope *s, uint32_t count, const cameo_object_id *objects,
                                 const cameo_gc_root_kind *kinds, const uint32_t *flags,
                                 const uintptr_t *roots)
{
    (void)s;
    for (uint32_t i = 0; i < count; i++) {
        if (EQ(objects[i], moved_node))
            event(__func__, "%zx %d %u %zx", objects[i].value, (int)kinds[i], flags[i], roots[i]);
    }
    return CAMEO_OK;
}

static cameo_hr object_references(cameo_scope *s, cameo_object_id object, cameo_class_id class_id,
                                  uint32_t count, const cameo_object_id *references)
{
    (void)s;
    if (EQ(class_id, CLASS("Node")) && count == 1)
        event(__func__, "%zx %zx", object.value, references[0].value);
    return CAMEO_OK;
}

static cameo_hr conditional_weak_table_element_references(cameo_scope *s, uint32_t count,
                                                          const cameo_object_id *keys,
                                                          const cameo_object_id *values,
                                                          const cameo_gc_handle_id *handles)
{
    (void)s;
    for (uint32_t i = 0; i < count; i++)
        event(__func__, "%zx %zx %zx", keys[i].value, values[i].value, handles[i].value);
    return CAMEO_OK;
}

static void set_callbacks(cameo_profiler *profiler)
{
    profiler->object_allocated = object_allocated;
    profiler->objects_allocated_by_class = objects_allocated_by_class;
    profiler->moved_references = moved_references;
    profiler->moved_references2 = moved_references2;
    profiler->surviving_references = surviving_references;
    profiler->surviving_references2 = surviving_references2;
    profiler->root_references = root_references;
    profiler->root_references2 = root_references2;
    profiler->object_references = object_references;
    profiler->conditional_weak_table_element_references = conditional_weak_table_element_references;
}

const topic gc_topic = {
    .name = "gc",
    .low = CAMEO_MONITOR_GC | CAMEO_MONITOR_SUSPENDS | CAMEO_MONITOR_OBJECT_ALLOCATED |
           CAMEO_ENABLE_OBJECT_ALLOCATED,
    .set_callbacks = set_callbacks,
};

STEP(name_collecting_thread)
{
    event("collecting_thread", "%zx", GET(cameo_get_current_thread_id(s)).value);
}

STEP(force_gc)
{
    MUST(cameo_force_gc(s));
}

static cameo_bool32 CAMEO_CALL find_node(cameo_object_id object, void *found)
{
    *(int *)found += EQ(object, OBJECT("walked"));
    return true;
}

STEP(walk_heap)
{
    int found = 0;
    DOES(cameo_enumerate_gc_heap_objects(s, find_node, &found), found == 1);
}

// The runtime takes a native thread for the one that is collecting, unless it has suspended.
STEP(walk_heap_from_outside)
{
    if (cameo_info_version(s) >= 15)
        GIVES(cameo_enumerate_gc_heap_objects(s, find_node, NULL), CAMEO_E_SUSPENSION_IN_PROGRESS);
    MUST(cameo_suspend_runtime(s));
    step_walk_heap(s);
    MUST(cameo_resume_runtime(s));
}

STEP(suspend_often)
{
    for (int i = 0; i < 10; i++) {
        if (cameo_succeeded(cameo_suspend_runtime(s)))
            MUST(cameo_resume_runtime(s));
    }
}

STEP(create_handle)
{
    handle = CHECK(cameo_create_handle(s, OBJECT("held"), CAMEO_HANDLE_TYPE_STRONG),
                   EQ(GET(cameo_get_object_id_from_handle(s, v)), OBJECT("held")));
}

STEP(destroy_handle)
{
    CHECK(cameo_get_object_id_from_handle(s, handle), EQ(v, OBJECT("held")));
    // The program sees the object die.
    if (handle.value)
        MUST(cameo_destroy_handle(s, handle));
    else
        REFUSES(cameo_destroy_handle(s, handle));
}
