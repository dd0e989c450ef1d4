// Reads stack words through unwind/memory.h.
#include "agent/async/stack_view.h"

#include "agent/heap/objects.h"
#include "agent/unwind/memory.h"

watched_method stack_view_watched(const stack_view *view, uint32_t index)
{
    return index < view->count ? watched_methods_find(view->frames[index]) : WATCHED_NONE;
}

uintptr_t stack_view_frame_start(const stack_view *view, size_t index)
{
    index = index < view->count ? index : view->count - 1;
    return index > 0 && !view->stack_pointers[index] ? view->stack_pointers[index - 1]
                                                     : view->stack_pointers[index];
}

size_t stack_view_read(const stack_view *view, uintptr_t from, uintptr_t to, uintptr_t *words,
                       size_t capacity)
{
    size_t count = to > from ? (to - from) / sizeof *words : 0;
    count = count < capacity ? count : capacity;
    if (!view->bounds)
        return count && memory_read(from, words, count * sizeof *words) ? count : 0;
    size_t read = 0;
    while (read < count &&
           memory_read_stack(view->bounds, from, from + read * sizeof *words, &words[read]))
        read++;
    return read;
}

bool stack_view_may_be_object(const stack_view *view, uintptr_t word)
{
    enum {
        BELOW_THE_LEAF = 64 * 1024
    };
    return heap_may_be_pointer(word) && (word < view->stack_pointers[0] - BELOW_THE_LEAF ||
                                         word > stack_view_frame_start(view, view->count));
}
