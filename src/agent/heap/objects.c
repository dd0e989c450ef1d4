// Copies objects and their fields through unwind/memory.h.
#include "agent/heap/objects.h"

#include "agent/unwind/memory.h"

#include <string.h>

bool heap_object_read(uintptr_t address, heap_object *object)
{
    enum {
        MIN_SIZE = 2 * sizeof(uintptr_t)
    };
    // The next page may not be mapped, unless the object goes on there.
    size_t in_page = MEMORY_PAGE - address % MEMORY_PAGE;
    size_t size = in_page < sizeof object->words ? in_page : sizeof object->words;
    object->address = address;
    object->size = sizeof object->words;
    if (!heap_may_be_pointer(address))
        return false;
    if (!memory_read_by_kernel(address, object->words, object->size)) {
        if (size == object->size || size < MIN_SIZE ||
            !memory_read_by_kernel(address, object->words, size))
            return false;
        object->size = size;
    }
    return heap_may_be_pointer(heap_object_method_table(object));
}

static void read_field(const heap_object *object, size_t offset, void *to, size_t size)
{
    if (offset && offset + size <= object->size)
        memcpy(to, (const char *)object->words + offset, size);
    else if (!offset || !object->address ||
             !memory_read_by_kernel(object->address + offset, to, size))
        memset(to, 0, size);
}

uintptr_t heap_object_reference(const heap_object *object, size_t offset)
{
    uintptr_t value;
    read_field(object, offset, &value, sizeof value);
    return value;
}

int32_t heap_object_int32(const heap_object *object, size_t offset)
{
    int32_t value;
    read_field(object, offset, &value, sizeof value);
    return value;
}

uintptr_t heap_array_element(const heap_object *array, size_t index)
{
    return index < heap_object_length(array)
               ? heap_object_reference(array, (2 + index) * sizeof(uintptr_t))
               : 0;
}
