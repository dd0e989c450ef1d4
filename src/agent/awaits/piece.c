// Copies through unwind/memory.h, and tests each word of the copy as an object's start.
#include "agent/awaits/piece.h"

#include "agent/unwind/memory.h"

#include <string.h>

static size_t copy_mapped(uintptr_t start, void *to, size_t size)
{
    if (memory_read_by_kernel(start, to, size))
        return size;
    uintptr_t end = start & -(uintptr_t)MEMORY_PAGE;
    while (end < start + size && memory_is_page_readable(end))
        end += MEMORY_PAGE;
    return end > start && end < start + size && memory_read_by_kernel(start, to, end - start)
               ? end - start
               : 0;
}

copied_memory piece_copy(memory_piece *piece, uintptr_t start, uintptr_t end, size_t flags_offset)
{
    size_t copied = copy_mapped(start, piece->words, end - start + PIECE_OVERLAP);
    size_t flags_end = flags_offset + sizeof(uint32_t);
    size_t size = copied > flags_end ? copied - flags_end : 0;
    piece->start = start;
    piece->position = 0;
    piece->size = size < end - start ? size : end - start;
    piece->flags_offset = flags_offset;
    return (copied_memory){start, copied, (const uint8_t *)piece->words};
}

uintptr_t piece_next_task(memory_piece *piece)
{
    const uint8_t *all_flags = (const uint8_t *)piece->words + piece->flags_offset;
    for (size_t at = piece->position; at < piece->size; at += sizeof(uintptr_t)) {
        uint32_t flags;
        memcpy(&flags, all_flags + at, sizeof flags);
        if (pending_has_flags(flags) && heap_may_be_pointer(piece->words[at / sizeof(uintptr_t)])) {
            piece->position = at + sizeof(uintptr_t);
            return piece->start + at;
        }
    }
    return 0;
}
