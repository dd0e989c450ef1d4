// Reads managed objects by addresses that are not trusted: whatever is there, it cannot fault. See
// epoch.h for whether the result is true. Safe in a signal handler; errno is the caller's to keep.
#ifndef CAMEO_AGENT_HEAP_OBJECTS_H
#define CAMEO_AGENT_HEAP_OBJECTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    HEAP_OBJECT_WORDS = 32
};

/// A copy of an object's start. A field past that costs another system call.
typedef struct {
    uintptr_t address; ///< 0 once the copy is all that may be read.
    size_t size;       ///< Of the copy, in bytes.
    uintptr_t words[HEAP_OBJECT_WORDS];
} heap_object;

static inline bool heap_may_be_pointer(uintptr_t word)
{
    return word >> 16 != 0 && word >> 48 == 0 && word % sizeof word == 0;
}

/// Copies `size` bytes from where an object may start, or only those in its page if the next is not
/// mapped. Returns how many: 0 if no object can be there.
size_t heap_copy_start(uintptr_t address, void *to, size_t size);

/// One system call, or none for a null. False if no object can be there.
bool heap_object_read(uintptr_t address, heap_object *object);

static inline uintptr_t heap_object_method_table(const heap_object *object)
{
    return object->words[0];
}

/// How many of the copy's words are the object's own, if it is no string or array. A system call.
size_t heap_object_word_count(const heap_object *object);

// Each of these gives 0 if the offset is 0, which no field has, or if it cannot be read.

uintptr_t heap_object_reference(const heap_object *object, size_t offset);
int32_t heap_object_int32(const heap_object *object, size_t offset);

/// The length of a string or an array.
static inline uint32_t heap_object_length(const heap_object *object)
{
    return (uint32_t)object->words[1];
}

/// An element of an array of references; 0 past its end.
uintptr_t heap_array_element(const heap_object *array, size_t index);

#endif
