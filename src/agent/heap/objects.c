// Copies objects and their fields through unwind/memory.h.
#include "agent/heap/objects.h"

#include "agent/heap/method_table.h"
#include "agent/unwind/memory.h"

#include <string.h>

size_t heap_copy_start(uintptr_t address, void *to, size_t size)
{
    enum {
        MIN_SIZE = 2 * sizeof(uintptr_t)
    };
    if (!heap_may_be_pointer(address))
        return 0;
    if (memory_read_by_kernel(address, to, size))
        return size;
    size_t in_page = MEMORY_PAGE - address % MEMORY_PAGE;
    bool is_copied =
        in_page < size && in_page >= MIN_SIZE && memory_read_by_kernel(address, to, in_page);
    return is_copied ? in_page : 0;
}

bool heap_object_read(uintptr_t address, heap_object *object)
{
    object->address = address;
    object->size = heap_copy_start(address, object->words, sizeof object->words);
    return object->size && heap_may_be_pointer(heap_object_method_table(object));
}

size_t heap_object_word_count(const heap_object *object)
{
    size_t size = method_table_instance_size(heap_object_method_table(object));
    return (size < object->size ? size : object->size) / sizeof *object->words;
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
