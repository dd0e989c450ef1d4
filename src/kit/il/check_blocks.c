// Builds the tree of try blocks and handlers, by the rules of ECMA-335 I.12.4.2, and orders the
// clauses. Calls the list.
#include "kit/il/check.h"

#include <stdlib.h>

// A clause's blocks.
typedef struct {
    il_block guarded, handler, filter;
} clause_blocks;

static bool bad_clause(cameo_il *il, uint32_t number, const char *problem)
{
    return cameo__il_fail(il, CAMEO_E_INVALIDPROGRAM, "clause %u %s", (unsigned)number, problem);
}

static bool bound(cameo_il *il, const il_analysis *a, il_block *block, cameo_il_instruction *start,
                  cameo_il_instruction *end)
{
    if (!cameo__il_is_boundary(il, a, start) || !cameo__il_is_boundary(il, a, end))
        return bad_clause(il, block->clause_number,
                          "has a boundary that is missing, not placed, or after a prefix");
    block->start = il_index_of(start);
    block->end = il_index_of(end);
    return block->start < block->end || bad_clause(il, block->clause_number, "has an empty block");
}

static bool describe(cameo_il *il, const il_analysis *a, uint32_t number, clause_blocks *blocks)
{
    const cameo_il_clause *c = a->clauses[number];
    bool catches = c->kind == CAMEO_IL_CLAUSE_CATCH || c->kind == CAMEO_IL_CLAUSE_FILTER;
    if (!catches && c->kind != CAMEO_IL_CLAUSE_FINALLY && c->kind != CAMEO_IL_CLAUSE_FAULT)
        return bad_clause(il, number, "is of no known kind");
    if (c->kind == CAMEO_IL_CLAUSE_CATCH && !cameo__il_token_fits(il, OPERAND_TYPE, c->catch_type))
        return bad_clause(il, number, "catches something that is not a type");
    blocks->guarded = (il_block){.kind = BLOCK_TRY, .clause = c, .clause_number = number};
    blocks->handler = blocks->filter = blocks->guarded;
    blocks->handler.kind = catches ? BLOCK_CATCH : BLOCK_FINALLY;
    blocks->filter.kind = BLOCK_FILTER;
    return bound(il, a, &blocks->guarded, c->try_start, c->try_end) &&
           bound(il, a, &blocks->handler, c->handler_start, c->handler_end) &&
           (c->kind != CAMEO_IL_CLAUSE_FILTER ||
            bound(il, a, &blocks->filter, c->filter_start, c->handler_start));
}

static int compare(uint32_t left, uint32_t right)
{
    return (left > right) - (left < right);
}

// By start, outer first. Of two clauses with one try block, the later counts as the outer.
static int in_opening_order(const void *left, const void *right)
{
    const il_block *l = *(il_block *const *)left;
    const il_block *r = *(il_block *const *)right;
    if (l->start != r->start)
        return compare(l->start, r->start);
    return l->end != r->end ? compare(r->end, l->end) : compare(r->clause_number, l->clause_number);
}

static int deepest_first(const void *left, const void *right)
{
    const il_block *l = *(il_block *const *)left;
    const il_block *r = *(il_block *const *)right;
    return l->depth != r->depth ? compare(r->depth, l->depth)
                                : compare(l->clause_number, r->clause_number);
}

// Gives each block its parent, and each instruction its block.
static bool nest(cameo_il *il, const il_analysis *a, il_block **sorted, size_t count)
{
    const il_block *open = NULL;
    size_t next = 0;
    for (uint32_t index = 0; index < a->count; index++) {
        while (open && open->end == index)
            open = open->parent;
        for (; next < count && sorted[next]->start == index; next++) {
            il_block *block = sorted[next];
            if (open && block->end > open->end)
                return bad_clause(il, block->clause_number, "has a block that overlaps another");
            if (open && open->kind == BLOCK_FILTER)
                return bad_clause(il, block->clause_number, "has a block inside a filter");
            block->parent = open;
            block->depth = open ? open->depth + 1 : 1;
            if (block->depth > CAMEO_IL_MAX_NESTING)
                return cameo__il_fail(il, CAMEO_E_LIMIT, "blocks nest more than %d deep",
                                      CAMEO_IL_MAX_NESTING);
            open = block;
        }
        a->instructions[index]->block = open;
    }
    return true;
}

static bool are_siblings(const clause_blocks *blocks)
{
    const il_block *around = blocks->guarded.parent;
    while (around && around->kind == BLOCK_TRY && around->start == blocks->guarded.start &&
           around->end == blocks->guarded.end)
        around = around->parent;
    return blocks->handler.parent == around &&
           (!blocks->filter.end || blocks->filter.parent == around);
}

// The runtime takes the first clause that covers a throw, so inner ones must come first. An order
// that is right already is kept.
static void order_clauses(il_analysis *a, clause_blocks *blocks, il_block **handlers)
{
    bool ordered = true;
    for (uint32_t n = 0; n < a->clause_count; n++) {
        const il_block *parent = blocks[n].guarded.parent;
        ordered &= !parent || parent->clause_number > n;
        handlers[n] = &blocks[n].handler;
    }
    if (ordered)
        return;
    qsort((void *)handlers, a->clause_count, sizeof(il_block *), deepest_first);
    for (uint32_t n = 0; n < a->clause_count; n++)
        a->clauses[n] = handlers[n]->clause;
}

bool cameo__il_check_blocks(cameo_il *il, il_analysis *a)
{
    for (const cameo_il_clause *c = il->first_clause; c; c = c->next) {
        if (++a->clause_count > CAMEO_IL_MAX_CLAUSES)
            return cameo__il_fail(il, CAMEO_E_LIMIT, "more than %d clauses", CAMEO_IL_MAX_CLAUSES);
    }
    if (a->clause_count == 0)
        return nest(il, a, NULL, 0);
    a->clauses = cameo__il_alloc(il, a->clause_count, sizeof(cameo_il_clause *));
    clause_blocks *blocks = cameo__il_alloc(il, a->clause_count, sizeof *blocks);
    il_block **sorted = cameo__il_alloc(il, a->clause_count, 3 * sizeof(il_block *));
    if (!a->clauses || !blocks || !sorted)
        return false;

    size_t count = 0;
    uint32_t number = 0;
    for (const cameo_il_clause *c = il->first_clause; c; c = c->next, number++) {
        a->clauses[number] = c;
        if (!describe(il, a, number, &blocks[number]))
            return false;
        sorted[count++] = &blocks[number].guarded;
        sorted[count++] = &blocks[number].handler;
        if (c->kind == CAMEO_IL_CLAUSE_FILTER)
            sorted[count++] = &blocks[number].filter;
    }
    qsort((void *)sorted, count, sizeof(il_block *), in_opening_order);
    if (!nest(il, a, sorted, count))
        return false;
    for (number = 0; number < a->clause_count; number++) {
        if (!are_siblings(&blocks[number]))
            return bad_clause(il, number, "has its try block and its handler in different blocks");
    }
    order_clauses(a, blocks, sorted);
    return true;
}
