// What a profile holds of a heap snapshot, besides the stacks of the `heap` event. The rules of
// profile.h hold. No filter changes it.
#ifndef CAMEO_REPORT_MODEL_HEAP_H
#define CAMEO_REPORT_MODEL_HEAP_H

#include "recording/heap_records.h"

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

typedef struct {
    heap_amount all;
    heap_amount areas[HEAP_AREA_COUNT];
    heap_type *types; // those with objects, by falling retained size; none if there is no snapshot
    size_t type_count;
    heap_path *paths;
    size_t path_count;
} profile_heap;

#endif
