// Finds what is wrong with a method before the runtime sees it, and works out what the encoder
// needs. Each function fails the method, and returns false, at the first fault.
#ifndef KIT_IL_CHECK_H
#define KIT_IL_CHECK_H

#include "kit/il/il.h"

typedef enum {
    BLOCK_TRY,
    BLOCK_CATCH, // a filter's handler too
    BLOCK_FILTER,
    BLOCK_FINALLY // a fault too
} il_block_kind;

// A try block, filter or handler. Blocks nest; null stands for the method itself.
struct il_block {
    il_block_kind kind;
    uint32_t start, end; // instruction indexes
    uint32_t depth;
    uint32_t clause_number;
    const cameo_il_clause *clause;
    const il_block *parent;
};

typedef struct {
    il_node **instructions; // by index, without the labels
    uint32_t count;
    const cameo_il_clause **clauses; // inner before outer
    uint32_t clause_count;
    uint32_t max_stack;
    bool uses_localloc;
} il_analysis;

// Numbers the instructions, and checks each one's operand and prefixes.
bool cameo__il_check_instructions(cameo_il *il, il_analysis *a);

// Checks that the clauses nest, orders them, and sets each instruction's block.
bool cameo__il_check_blocks(cameo_il *il, il_analysis *a);

// Follows every path: the depth of the stack, and the ways in and out of blocks.
bool cameo__il_check_flow(cameo_il *il, il_analysis *a);

// Whether a branch or block may start at `place`: it is in the list, and not after a prefix.
bool cameo__il_is_boundary(const cameo_il *il, const il_analysis *a, cameo_il_instruction *place);

// Whether `token` exists and is of the kind that `operand` calls for.
bool cameo__il_token_fits(cameo_il *il, il_operand operand, cameo_token token);

static inline bool il_check(cameo_il *il, il_analysis *a)
{
    return il_ok(il) && cameo__il_check_instructions(il, a) && cameo__il_check_blocks(il, a) &&
           cameo__il_check_flow(il, a);
}

static inline uint32_t il_index_of(cameo_il_instruction *place)
{
    return il_node_of(place)->index;
}

#endif
