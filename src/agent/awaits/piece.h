// Copies a piece of memory, and looks in it for the flags of a pending task.
#ifndef CAMEO_AGENT_AWAITS_PIECE_H
#define CAMEO_AGENT_AWAITS_PIECE_H

#include "agent/awaits/pending.h"

enum {
    PIECE_SIZE = 32 << 10,
    PIECE_OVERLAP = 1 << 10, ///< For the rest of an object that starts in it, and its awaiter.
};

typedef struct {
    uintptr_t start;
    size_t position, size, flags_offset;
    uintptr_t words[(PIECE_SIZE + PIECE_OVERLAP) / sizeof(uintptr_t)];
} memory_piece;

/// Copies as much as is mapped of up to PIECE_SIZE bytes. `flags_offset` is a task's.
copied_memory piece_copy(memory_piece *piece, uintptr_t start, uintptr_t end, size_t flags_offset);

/// The next address that may be a pending task's, or 0.
uintptr_t piece_next_task(memory_piece *piece);

#endif
