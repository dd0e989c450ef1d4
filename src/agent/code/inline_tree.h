// Decodes the runtime's "rich debug information" for a body of code: which methods the JIT inlined,
// and where each of their statements begins. Calls libc only.
#ifndef CAMEO_AGENT_CODE_INLINE_TREE_H
#define CAMEO_AGENT_CODE_INLINE_TREE_H

#include "recording/records.h"

/// The most bytes of information for one body: some 75,000 statements.
#define INLINE_TREE_MAX_BYTES ((size_t)1 << 20)

/// One block, released with free.
typedef struct {
    size_t size; // of the block
    uint32_t inlinee_count, position_count;
    uint64_t functions[]; // the runtime's id for each inlinee; then the two arrays below
} inline_tree;

/// A zeroed one, or NULL.
inline_tree *inline_tree_new(size_t inlinee_count, size_t position_count);

/// The parent of an inlinee that no link leads to.
#define INLINE_TREE_NO_PARENT UINT32_MAX

/// Leaves each inlinee's `method` 0. NULL if there are no inlinees, or the data is malformed.
inline_tree *inline_tree_decode(const uint8_t *data, size_t size);

static inline recording_inlinee *inline_tree_inlinees(inline_tree *tree)
{
    return (recording_inlinee *)(tree->functions + tree->inlinee_count);
}

static inline recording_position *inline_tree_positions(inline_tree *tree)
{
    return (recording_position *)(inline_tree_inlinees(tree) + tree->inlinee_count);
}

#endif
