// Follows every path through a method once, counting the stack and watching block boundaries
// (ECMA-335 I.12.4.2.8, III.1.7). Code that no path reaches is left alone, as the JIT leaves it.
// Calls the method's il_tokens.
#include "kit/il/check.h"

typedef struct {
    cameo_il *il;
    il_analysis *analysis;
    il_node *to_visit;
} walk;

// Null, or what is wrong with arriving at an instruction with `depth` values on the stack.
static const char *arrive(walk *w, uint32_t index, int32_t depth)
{
    il_node *node = w->analysis->instructions[index];
    if (node->depth >= 0)
        return node->depth == depth ? NULL : "meets another path whose stack has a different depth";
    if (depth > UINT16_MAX)
        return "makes the stack deeper than 65535";
    if ((uint32_t)depth > w->analysis->max_stack)
        w->analysis->max_stack = (uint32_t)depth;
    node->depth = depth;
    node->next_to_visit = w->to_visit;
    w->to_visit = node;
    return NULL;
}

// The block around `to`, less the try blocks that a step from `from` enters at their first
// instruction.
static const il_block *outside_entered_blocks(const il_node *to, uint32_t from)
{
    const il_block *block = to->block;
    while (block && block->kind == BLOCK_TRY && block->start == to->index &&
           (from < block->start || from >= block->end))
        block = block->parent;
    return block;
}

static const char *step(walk *w, const il_node *from, uint32_t index, int32_t depth)
{
    const il_node *to = w->analysis->instructions[index];
    if (outside_entered_blocks(to, from->index) != from->block)
        return "crosses the edge of a try block or handler: only leave may";
    if (to->block != from->block && depth != 0)
        return "enters a try block with values on the stack";
    return arrive(w, index, depth);
}

static bool guards(const il_block *block, const il_block *handler)
{
    return block && block->kind == BLOCK_TRY &&
           block->start == il_index_of(handler->clause->try_start) &&
           block->end == il_index_of(handler->clause->try_end);
}

static const char *leave(walk *w, const il_node *from, uint32_t index)
{
    const il_block *goal = outside_entered_blocks(w->analysis->instructions[index], from->index);
    for (const il_block *block = from->block; block != goal; block = block->parent) {
        if (!block)
            return "goes into the middle of a try block, or into a handler";
        if (block->kind == BLOCK_FINALLY || block->kind == BLOCK_FILTER)
            return "goes out of a finally, fault or filter block";
        if (block->kind == BLOCK_CATCH && guards(goal, block))
            break; // back into its own try block, as Visual Basic's Resume does
    }
    return arrive(w, index, 0);
}

// The innermost handler or filter around an instruction.
static const il_block *handler_around(const il_node *node)
{
    const il_block *block = node->block;
    while (block && block->kind == BLOCK_TRY)
        block = block->parent;
    return block;
}

// The rules of the instructions that belong in certain blocks, or need an empty stack.
static const char *placement_problem(const il_node *node, int32_t left_on_stack)
{
    const il_block *block = node->block;
    switch (node->instruction.opcode) {
    case CAMEO_IL_RET:
    case CAMEO_IL_JMP:
        if (block)
            return "is inside a try block or handler: use leave";
        break;
    case CAMEO_IL_LOCALLOC:
        if (handler_around(node))
            return "is inside a handler";
        break;
    case CAMEO_IL_ENDFILTER:
        if (!block || block->kind != BLOCK_FILTER || block->end != node->index + 1)
            return "is not the end of a filter";
        break;
    case CAMEO_IL_ENDFINALLY:
        return block && block->kind == BLOCK_FINALLY ? NULL : "is not in a finally or fault block";
    case CAMEO_IL_RETHROW:
        block = handler_around(node);
        return block && block->kind == BLOCK_CATCH ? NULL : "is not in a catch block";
    default:
        return NULL;
    }
    return left_on_stack ? "leaves values on the stack" : NULL;
}

static bool stack_effect(cameo_il *il, const cameo_il_instruction *i, int64_t *pops, int *pushes)
{
    *pops = cameo__il_opcodes[i->opcode].pops;
    *pushes = cameo__il_opcodes[i->opcode].pushes;
    if (i->opcode == CAMEO_IL_RET)
        *pops = il->method.returns_value;
    if (i->opcode != CAMEO_IL_CALL && i->opcode != CAMEO_IL_CALLVIRT &&
        i->opcode != CAMEO_IL_CALLI && i->opcode != CAMEO_IL_NEWOBJ)
        return true;
    il_call_shape shape;
    if (!il->tokens->call_shape(il, i->token, &shape))
        return false;
    *pops = (int64_t)shape.parameters + (i->opcode == CAMEO_IL_CALLI);
    if (i->opcode != CAMEO_IL_NEWOBJ) {
        *pops += shape.implicit_this;
        *pushes = shape.returns_value;
    }
    return true;
}

static bool has_tail_prefix(const il_analysis *a, uint32_t index)
{
    while (index-- > 0 && il_is_prefix(&a->instructions[index]->instruction)) {
        if (a->instructions[index]->instruction.opcode == CAMEO_IL_TAIL)
            return true;
    }
    return false;
}

static const char *visit(walk *w, const il_node *node)
{
    const cameo_il_instruction *i = &node->instruction;
    int64_t pops;
    int pushes;
    if (!stack_effect(w->il, i, &pops, &pushes))
        return "names something that has no method signature";
    if (pops > node->depth)
        return "takes more values than the stack holds";
    int32_t depth = node->depth - (int32_t)pops;
    if (depth && !il_is_prefix(i) && has_tail_prefix(w->analysis, node->index))
        return "is a tail call, and leaves values on the stack";
    const char *problem = placement_problem(node, depth);
    if (problem)
        return problem;
    depth += pushes;

    if (i->opcode == CAMEO_IL_LEAVE)
        return leave(w, node, il_index_of(i->target));
    if (il_operand_of(i->opcode) == OPERAND_BRANCH32)
        problem = step(w, node, il_index_of(i->target), depth);
    if (i->opcode == CAMEO_IL_SWITCH) {
        for (cameo_il_instruction **target = i->targets; *target && !problem; target++)
            problem = step(w, node, il_index_of(*target), depth);
    }
    if (!problem && cameo__il_opcodes[i->opcode].flow != FLOW_STOP)
        problem = step(w, node, node->index + 1, depth);
    return problem;
}

bool cameo__il_check_flow(cameo_il *il, il_analysis *a)
{
    walk w = {.il = il, .analysis = a};
    il_node *entry = a->instructions[0];
    if (outside_entered_blocks(entry, UINT32_MAX))
        return cameo__il_reject(il, &entry->instruction, "starts the method inside a handler");
    const char *problem = arrive(&w, 0, 0);
    for (uint32_t n = 0; n < a->clause_count && !problem; n++) {
        const cameo_il_clause *c = a->clauses[n];
        bool catches = c->kind == CAMEO_IL_CLAUSE_CATCH || c->kind == CAMEO_IL_CLAUSE_FILTER;
        entry = a->instructions[il_index_of(c->handler_start)];
        problem = catches && entry->block->kind == BLOCK_TRY
                      ? "starts a try block with the exception on the stack"
                      : arrive(&w, entry->index, catches);
        if (!problem && c->kind == CAMEO_IL_CLAUSE_FILTER)
            problem = arrive(&w, il_index_of(c->filter_start), 1);
    }
    while (w.to_visit && !problem) {
        entry = w.to_visit;
        w.to_visit = entry->next_to_visit;
        problem = visit(&w, entry);
    }
    return !problem || cameo__il_reject(il, &entry->instruction, problem);
}
