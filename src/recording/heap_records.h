// The records of a heap snapshot: the object graph as the runtime walked it. The rules of records.h
// hold. A recording_snapshot of the `heap` event follows them, with the sum of the objects' sizes,
// and says that the graph is complete. One span, of RECORDING_SPAN_PAUSE, says for how long the
// program was stopped in all. No record holds the value of a string or a field.
#ifndef CAMEO_RECORDING_HEAP_RECORDS_H
#define CAMEO_RECORDING_HEAP_RECORDS_H

#include "util/bytes.h"

/// Delegates of one class that call different methods are different types with one name.
typedef struct {
    uint32_t id;                          // counted from 1
    const char *name;                     // Namespace.Type<Arguments>, in the compiler's spelling
    const char *module;                   // its file's name
    uint32_t first_element, element_size; // of an array, in bytes; otherwise 0
    const char *method;                   // that a delegate calls, as in recording_method
} recording_heap_type;

/// A field that can hold a reference, inherited ones too. An object of a type that can be unloaded
/// also refers to that type's LoaderAllocator, at offset 0.
typedef struct {
    uint32_t type;
    uint32_t offset;  // from the start of the object; in an array of structs, of the element
    const char *name; // "items"; within a struct, "entry.key"
} recording_heap_field;

/// Objects and their references, in any order, packed as heap_objects.h says.
typedef struct {
    byte_range packed;
} recording_heap_objects;

/// 0 to 2 are the generations of the small object heap.
enum {
    RECORDING_HEAP_LARGE = 3,
    RECORDING_HEAP_PINNED,
    RECORDING_HEAP_FROZEN, // which is never collected
};

/// Addresses whose objects are of one generation.
typedef struct {
    uint64_t start, size;
    uint32_t generation;
} recording_heap_range;

typedef enum {
    RECORDING_ROOT_OTHER, // of the runtime's own
    RECORDING_ROOT_STATIC,
    RECORDING_ROOT_THREAD_STATIC,
    RECORDING_ROOT_STACK,
    RECORDING_ROOT_HANDLE,
    RECORDING_ROOT_PINNED_HANDLE,
    RECORDING_ROOT_FINALIZER_QUEUE,
    RECORDING_ROOT_DEPENDENT_HANDLE, // not a root by itself: `key` keeps the object alive
} recording_root_kind;

/// A strong reference from outside the heap. The runtime keeps statics in arrays, which handles
/// hold, so the object of a static is also referred to from one of those.
typedef struct {
    uint32_t kind; // recording_root_kind
    uint64_t object;
    uint32_t name; // a string: a static's Namespace.Type.field, or the method of a stack's frame
    uint32_t tid;  // of a stack or a thread static
    uint64_t key;
    uint64_t holder; // the array or object in which a static is kept, if that is known
} recording_heap_root;

#endif
