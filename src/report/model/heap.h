// What a profile holds of a heap snapshot, besides the stacks of the `heap` event. The rules of
// profile.h hold. No filter changes it.
#ifndef CAMEO_REPORT_MODEL_HEAP_H
#define CAMEO_REPORT_MODEL_HEAP_H

#include "recording/heap_records.h"
#include "util/command/text_pool.h"

/// The generations and heaps of heap_records.h, and one for objects in no recorded range.
enum {
    HEAP_AREA_UNKNOWN = RECORDING_HEAP_FROZEN + 1,
    HEAP_AREA_COUNT
};

/// "gen 0", "large" and so on.
extern const char *const heap_area_names[HEAP_AREA_COUNT];

typedef struct {
    uint64_t count, size; // of objects, and their own bytes
} heap_amount;

static inline void heap_amount_add(heap_amount *sum, heap_amount more)
{
    sum->count += more.count;
    sum->size += more.size;
}

/// No two have the same name.
typedef struct {
    const char *name;       // as in the stacks: System.Collections.Generic.List<Shop.Order>
    const char *short_name; // List<Order>
    const char *raw_name;   // as the compiler spelled it
    const char *module;
    bool is_own; // is not of .NET's own libraries
    bool is_array;
    heap_amount all;
    heap_amount areas[HEAP_AREA_COUNT];
    uint64_t retained; // the bytes that one of its objects dominates, each counted once
} heap_type;

typedef enum {
    HEAP_STEP_ROOT,      // the path is a root, and has no objects
    HEAP_STEP_FIELD,     // or an element
    HEAP_STEP_DEPENDENT, // a dependent handle, from its key
    HEAP_STEP_SKIPPED,   // references that are left out, to limit the number of paths
} heap_step;

/// The objects of one type that are reached by one chain of fields from one root. Each object is on
/// one path, even if others lead to it. Path 0 is the parent of the roots, and a parent's index is
/// below its children's.
typedef struct {
    uint32_t parent;
    uint32_t type; // not of a root
    heap_step step;
    bool is_own;        // its type, or the type or method that its root is in
    const char *name;   // of the root or of the parent's field, or ""
    const char *method; // that its delegates call, or ""
    const char *link;   // a field by which its objects hold more of their type, or ""
    heap_amount own;
    heap_amount shared; // those of `own` that another root holds too
    uint64_t retained;  // as in heap_type
    uint32_t other;     // a path, not below this one, that refers to its objects too; or 0
    heap_step other_step;
    const char *other_name; // of the field by which it does
} heap_path;

#define HEAP_GRAPH_LARGE UINT32_C(0x80000000)

/// A node is plain if there is one reference to it, and all that it refers to is plain. It then
/// dominates all that it reaches, and its referrer dominates it. No root is plain.
typedef enum {
    HEAP_NODE_PLAIN = 1,
    HEAP_NODE_JOINED,     // there are several references to it
    HEAP_NODE_ABOVE_JOIN, // or it is a root
} heap_node_shape;

/// Node 0 refers to the roots. The objects follow it, and then the roots, in the order of their
/// paths. A reference to node 0 stands for none.
typedef struct {
    uint32_t object_count, node_count;
    uint32_t *first; // a node's references are from its item up to the next node's
    uint32_t *targets;
    uint32_t *paths;
    uint8_t *areas;
    uint8_t *shapes;     // heap_node_shape; node 0 counts as plain
    uint64_t *addresses; // if the options asked for the graph
    uint32_t *sizes;     // from HEAP_GRAPH_LARGE on, they count `large_sizes`
    uint64_t *large_sizes;
    size_t large_size_count;
} heap_graph;

static inline uint64_t heap_graph_size(const heap_graph *g, uint32_t node)
{
    uint32_t size = g->sizes[node];
    return size < HEAP_GRAPH_LARGE ? size : g->large_sizes[size - HEAP_GRAPH_LARGE];
}

/// Leaves it empty.
void heap_graph_free(heap_graph *g);

typedef struct {
    const char *fault; // why the snapshot cannot be used, as in "is incomplete"; or NULL
    heap_amount all;
    heap_amount areas[HEAP_AREA_COUNT];
    uint64_t area_retained[HEAP_AREA_COUNT];
    heap_type *types; // those with objects, by falling retained size; none if there is no snapshot
    size_t type_count;
    heap_path *paths;
    size_t path_count;
    heap_graph graph; // if the options asked for it
} profile_heap;

/// Leaves it empty.
void heap_free(profile_heap *heap);

/// The frame that stands before the objects of such a step in a stack, or NULL.
const char *heap_step_marker(heap_step step);

/// Whether a field is a static of an assembly that can be unloaded. Its name is then like a root's.
bool heap_field_is_static(const char *name);

/// A path's own frame: its root, or its type with the method of a delegate.
const char *heap_frame_name(text_pool *pool, const profile_heap *heap, const heap_path *path);

/// Whether a path's objects are arrays, .NET's collections and their parts, or delegates.
bool heap_path_is_container(const profile_heap *heap, const heap_path *path);

#endif
